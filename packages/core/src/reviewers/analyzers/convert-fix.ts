import { commonEnds } from "@codelens/findings/lists";
import {
  checkFix,
  type FixContext,
  type FixOutcome,
  reject,
} from "../../findings/fixes/try-fix.js";
import { lineAt, lineNumbers } from "../../input/lines.js";
import type { SourceFile } from "../../input/source-file.js";
import type { Edit, ProposedFix } from "./read/run.js";

const MAX_LINES = 60;
const MAX_EDITS = 200;
const MISMATCH = "it does not fit the code";

/** Turns an analyzer's edits into a fix of whole lines. It is checked like a model's, but never repaired. */
export async function convertFix(
  source: SourceFile,
  { edits, columns }: ProposedFix,
  context: FixContext,
): Promise<FixOutcome> {
  if (!edits?.length) return reject("it is not an edit of lines in this file");
  if (edits.length > MAX_EDITS) return reject("it is too long");
  // A line on either side, since an insertion or an emptied line needs one to be written as a fix.
  const first = Math.min(...edits.map(({ line }) => line)) - 1;
  const last = Math.max(...edits.map(({ endLine }) => endLine)) + 1;
  if (last - first > MAX_LINES) return reject("it changes lines that are far apart");
  const known = lineNumbers(first, last).map((number) => lineAt(source.code, number));
  const before = known.map((line) => line ?? "");
  const after = applyEdits(before, first, edits, columns);
  if (typeof after === "string") return reject(after);

  let { head, tail } = commonEnds(before, after);
  if (head === before.length && head === after.length) return reject("it changes nothing");
  const middle = <T>(lines: T[]) => lines.slice(head, lines.length - tail);
  // A fix replaces at least one line, and its empty replacement means none, not one empty line.
  if (middle(before).length === 0 || (middle(after).length === 1 && middle(after)[0] === "")) {
    if (tail > 0 && known[before.length - tail] !== undefined) tail--;
    else head--;
  }
  if (head < 0 || middle(known).includes(undefined)) return reject(MISMATCH);
  const range = { line: first + head, endLine: last - tail };
  return checkFix(source, range, middle(after), context);
}

/** The lines after the edits, or why those cannot be made. */
function applyEdits(
  lines: string[],
  first: number,
  edits: Edit[],
  columns: ProposedFix["columns"],
): string[] | string {
  let isUnitNeeded = false;
  function offsetOf(line: number, column: number | undefined): number {
    const text = lines[line - first];
    if (text === undefined) return Number.NaN;
    const start = lines.slice(0, line - first).reduce((sum, { length }) => sum + length + 1, 0);
    if (column === undefined) return start + text.length;
    const units = columns === "unicodeCodePoints" ? [...text] : text.split("");
    const passed = units.slice(0, column - 1).join("");
    isUnitNeeded ||= /\P{ASCII}/u.test(passed);
    return column - 1 > units.length ? Number.NaN : start + passed.length;
  }
  const spans = edits
    .map(({ line, column, endLine, endColumn, text }) => ({
      start: offsetOf(line, column),
      end: offsetOf(endLine, endColumn),
      text,
    }))
    .sort((a, b) => a.start - b.start);
  if (isUnitNeeded && !columns) return "analyzers differ in how they count this line's columns";

  const original = lines.join("\n");
  let edited = "";
  let previous = { start: -1, end: 0 };
  for (const span of spans) {
    if (!(span.start <= span.end)) return MISMATCH;
    if (span.start < previous.end || span.start === previous.start)
      return "it has several edits for one place";
    edited += original.slice(previous.end, span.start) + span.text;
    previous = span;
  }
  return (edited + original.slice(previous.end)).split(/\r?\n/);
}
