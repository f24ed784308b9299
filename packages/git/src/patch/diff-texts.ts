import { structuredPatch } from "diff";
import type { Hunk } from "../change/change.js";
import { readHunk } from "./hunks.js";

/** The search takes quadratic time in this; beyond it the file counts as rewritten. */
const MAX_EDIT_LENGTH = 4000;

/** Hunks between two texts, for when git gave none. */
export function diffTexts(oldText: string, newText: string): Hunk[] {
  const options = { context: 3, maxEditLength: MAX_EDIT_LENGTH };
  const patch =
    oldText && newText ? structuredPatch("", "", oldText, newText, "", "", options) : undefined;
  if (!patch) return oldText === newText ? [] : [rewrite(oldText, newText)];
  return patch.hunks.map(({ oldStart, oldLines, newStart, newLines, lines }) => {
    const header = `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`;
    return readHunk([header, ...lines], 0).hunk;
  });
}

function rewrite(oldText: string, newText: string): Hunk {
  const removed = markLines("-", oldText);
  const added = markLines("+", newText);
  const header = `@@ -${removed.range} +${added.range} @@`;
  return readHunk([header, ...removed.lines, ...added.lines], 0).hunk;
}

function markLines(marker: string, text: string): { range: string; lines: string[] } {
  if (text === "") return { range: "0,0", lines: [] };
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => marker + line);
  const range = `1,${lines.length}`;
  if (!text.endsWith("\n")) lines.push("\\ No newline at end of file");
  return { range, lines };
}
