import type { DiffLine } from "@codelens/git";
import { isCellOutput, withoutEmbeddedData } from "../../../input/embedded-data.js";
import { indentOf, lineAt } from "../../../input/lines.js";
import type { SourceFile } from "../../../input/source-file.js";

/** Characters that a model may read as the end of a line, and so as the start of a heading. */
const LINE_BREAKS = /[\r\v\f\u0085\u2028\u2029]/g;

/** One row of a listing, in the form that prompts/review.md describes. A notebook's output has none. */
export function renderRow(source: SourceFile, line: Omit<DiffLine, "text">): string {
  if (isCellOutput(source, line)) return "";
  const gutter =
    line.kind === "removed" ? "-" : `${line.newLine}${line.kind === "added" ? "+" : ""}`;
  return `${gutter}|${withoutEmbeddedData(source.textOf(line)).replace(LINE_BREAKS, "\uFFFD")}\n`;
}

/** Lists `lines` and the unchanged lines `around` them, in order, marking what is left out. */
export function renderListing(source: SourceFile, lines: DiffLine[], around: number[]): string {
  const extra = around.map((newLine) => ({ kind: "context" as const, oldLine: 0, newLine }));
  let listing = "";
  let next = 1;
  // The sort is stable, so a removed line stays above the line that it is numbered by.
  for (const line of [...lines, ...extra].sort((a, b) => a.newLine - b.newLine)) {
    const row = renderRow(source, line);
    if (!row) continue;
    if (line.newLine > next) listing += "...\n";
    listing += row;
    next = line.kind === "removed" ? line.newLine : line.newLine + 1;
  }
  const endsFile = source.isWhole
    ? lineAt(source.code, next) === undefined
    : ["added", "deleted"].includes(source.file.status);
  return endsFile ? listing : `${listing}...\n`;
}

export function renderHeading({ file }: SourceFile, part: number, parts: number): string {
  const origin = file.status === "renamed" ? "renamed" : "copied";
  const facts = [file.oldPath ? `${origin} from ${JSON.stringify(file.oldPath)}` : file.status];
  if (parts > 1) facts.push(`part ${part} of ${parts}`);
  return `FILE ${JSON.stringify(file.path)} (${facts.join(", ")})\n`;
}

/** Always worth showing around a change. */
const MARGIN = 10;
/** How far to follow the definition that encloses it. */
const MAX_DISTANCE = 80;
/** Imports and constants, which tell what the names mean. */
const HEAD_LINES = 25;
const GUTTER_BYTES = 7;

/** Statements that open a block inside a function, and lines that only continue one. */
const INNER_BLOCK =
  /^\s*(\W|(if|else|elif|for|foreach|while|do|switch|case|match|try|catch|except|finally|with|unless|loop)\b)/;

/**
 * The unchanged lines most worth showing beside `shown`, within `allowance` bytes: first the lines
 * that open the enclosing blocks, then the nearest ones. Indentation stands in for a parser.
 */
export function surroundingLines(
  source: SourceFile,
  shown: DiffLine[],
  allowance: number,
): number[] {
  if (!source.isWhole || allowance <= 0) return [];
  const ranks = new Map<number, number>();
  const offer = (number: number, rank: number) => {
    if (rank < (ranks.get(number) ?? Infinity)) ranks.set(number, rank);
  };
  for (const [first, last] of changedRuns(shown)) {
    const { openers, from, to } = enclosing(source, first, last);
    for (const number of openers) offer(number, 0);
    for (let n = first - 1; n >= Math.min(from, first - MARGIN); n--) offer(n, first - n);
    for (let n = last + 1; n <= Math.max(to, last + MARGIN); n++) offer(n, n - last);
  }
  for (let number = 1; number <= HEAD_LINES; number++) offer(number, MAX_DISTANCE + number);
  for (const line of shown) if (line.kind !== "removed") ranks.delete(line.newLine);

  const chosen: number[] = [];
  let left = allowance;
  for (const [number] of [...ranks].sort(([, a], [, b]) => a - b)) {
    const text = lineAt(source.code, number);
    // An added line that is not among those shown belongs to another part of the file.
    if (text === undefined || source.added.has(number)) continue;
    left -= Buffer.byteLength(text) + GUTTER_BYTES;
    if (left < 0) break;
    chosen.push(number);
  }
  return chosen;
}

function changedRuns(lines: DiffLine[]): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const { kind, newLine } of lines) {
    if (kind === "context") continue;
    const run = runs.at(-1);
    if (run && newLine - run[1] <= MARGIN) run[1] = newLine;
    else runs.push([newLine, newLine]);
  }
  return runs;
}

function enclosing({ code }: SourceFile, first: number, last: number) {
  const depthAt = (number: number) => {
    const text = lineAt(code, number);
    return text?.trim() ? indentOf(text).length : Infinity;
  };
  const openers: number[] = [];
  let definition: number | undefined;
  let depth = Math.min(depthAt(first), depthAt(last));
  for (
    let number = first - 1;
    number >= Math.max(1, first - 5 * MAX_DISTANCE) && depth > 0;
    number--
  ) {
    const text = lineAt(code, number) ?? "";
    // A closing bracket at the outer depth ends a signature that began further up.
    if (depthAt(number) >= depth || /^\s*[)\]]/.test(text)) continue;
    depth = depthAt(number);
    openers.push(number);
    if (!INNER_BLOCK.test(text)) definition ??= number;
  }
  if (definition === undefined) return { openers, from: first, to: last };
  let to = last + 1;
  while (to < last + MAX_DISTANCE && depthAt(to) > depthAt(definition)) to++;
  return { openers, from: Math.max(definition, first - MAX_DISTANCE), to };
}
