import type { ChangedFile } from "./change.js";
import { InputError } from "./input-error.js";

const MB = 1024 * 1024;

export const MAX_DIFF_BYTES = 50 * MB;
/** Memory follows the number of lines, and 50 MB can hold 25 million of them. */
export const MAX_DIFF_LINES = 2_000_000;
export const MAX_FILE_BYTES = 16 * MB;

export function diffTooLarge(limit: "bytes" | "lines", lastPath?: string): InputError {
  const size =
    limit === "bytes"
      ? `${MAX_DIFF_BYTES / MB} MB`
      : `${MAX_DIFF_LINES.toLocaleString("en-US")} lines`;
  const where = lastPath ? `, which it passes in ${lastPath}` : "";
  return new InputError(
    "too-large",
    `The diff is larger than the limit of ${size}${where}. Review fewer paths or commits at a time, and have git ignore large data files.`,
  );
}

export const FILE_TOO_LARGE = `it is larger than ${MAX_FILE_BYTES / MB} MB`;

/** Holds hunks that did not come through git to the same limits. Call it with each file in turn. */
export function diffSizeGuard(): (file: ChangedFile) => void {
  let bytes = 0;
  let lines = 0;
  return (file) => {
    for (const hunk of file.hunks) {
      lines += hunk.lines.length;
      for (const line of hunk.lines) bytes += line.text.length + 2;
    }
    if (bytes > MAX_DIFF_BYTES) throw diffTooLarge("bytes", file.path);
    if (lines > MAX_DIFF_LINES) throw diffTooLarge("lines", file.path);
  };
}
