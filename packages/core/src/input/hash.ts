import { hash } from "node:crypto";

export function hashOf(...values: unknown[]): string {
  return hash("sha256", JSON.stringify(values));
}

/** For fingerprints and ids. */
export const shortHash = (...values: unknown[]) => hashOf(...values).slice(0, 16);

/** Identifies a file's text. Line endings do not count, since git may convert them on checkout. */
export function contentHash(text: string): string {
  return hashOf(text.replaceAll("\r\n", "\n"));
}
