import { stripVTControlCharacters } from "node:util";
import { clip } from "@codelens/findings";
import * as z from "zod";
import type { Redact } from "../../../input/secrets/redact.js";

export const MAX_ENTRIES = 500_000;

export const text = z.string().optional();

/** A line or a column. Some analyzers write 0 or -1 for none. */
export const position = z
  .int()
  .transform((value) => (value > 0 ? value : undefined))
  .optional();

/** Stops at the first bad entry, where `z.array` would describe every one of a million. */
export function list<T extends z.ZodType>(entry: T) {
  return z.custom<unknown[]>(Array.isArray, "expected a list").transform((input, { issues }) => {
    if (input.length > MAX_ENTRIES) {
      const message = `it has more entries than the limit of ${MAX_ENTRIES.toLocaleString("en-US")}`;
      issues.push({ code: "custom", input, message });
      return z.NEVER;
    }
    const entries: z.output<T>[] = [];
    for (const [index, value] of input.entries()) {
      const parsed = entry.safeParse(value);
      if (!parsed.success) {
        const [{ path = [], message = "" } = {}] = parsed.error.issues;
        issues.push({ code: "custom", input, message, path: [index, ...path] });
        return z.NEVER;
      }
      entries.push(parsed.data);
    }
    return entries;
  });
}

export const listOrNone = <T extends z.ZodType>(entry: T) => list(entry).default([]);

/** Also true of a URI with a scheme, and of a Windows path. */
export const isAbsolute = (path: string) => /^([a-z][a-z\d+.-]*:)?[\\/]/i.test(path);

/**
 * The path that a URI names. `fileURLToPath` would judge it by this system and not the analyzer's,
 * and refuse the bare paths and stray `%` that many analyzers write.
 */
export function pathOfUri(uri: string): string {
  const path = uri.replace(/^file:(\/\/localhost(?=\/))?\/*/i, "/");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Far more than is shown, so that a secret at the edge of what is shown is still seen whole. */
const MAX_READ_CHARS = 8000;

/** A report's text with no secrets or colours, on one line and of bounded length. */
export function oneLine(text: string, redact: Redact, most = 300): string {
  const clean = redact(stripVTControlCharacters(text.slice(0, MAX_READ_CHARS)));
  return clip(clean.replace(/[\s\u0085]+/g, " ").trim(), most).replace(/ …$/, "…");
}
