import { createHash } from "node:crypto";
import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { sep } from "node:path";
import { decodeText, isBinary } from "@codelens/git/files";

export type SkipReason = "binary" | "too-large" | "minified" | "unreadable";

const MAX_FILE_BYTES = 5 * 1024 * 1024;

/** Reads a file that a scan found. It may since have become a symlink or a pipe. */
export function readBytes(root: string, path: string): Buffer | SkipReason {
  let file: number | undefined;
  try {
    file = openSync(
      root + sep + path,
      constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK,
    );
    const stats = fstatSync(file);
    if (!stats.isFile()) return "unreadable";
    if (stats.size > MAX_FILE_BYTES) return "too-large";
    const buffer = Buffer.allocUnsafe(stats.size);
    const bytes = buffer.subarray(0, readSync(file, buffer));
    return isBinary(bytes) ? "binary" : bytes;
  } catch {
    return "unreadable";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function readText(root: string, path: string): string | undefined {
  const bytes = readBytes(root, path);
  return typeof bytes === "string" ? undefined : decodeText(bytes);
}

/** Git's id for these bytes. They are hashed here, so no filter or line-ending setting comes between. */
export const blobId = (bytes: Buffer) =>
  createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
