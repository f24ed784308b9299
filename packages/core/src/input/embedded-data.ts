import type { DiffLine, Side } from "@codelens/git";
import { type Block, diffLines, indentOf } from "./lines.js";
import type { SourceFile } from "./source-file.js";

export const OMITTED = "[DATA OMITTED]";

const MIN_CHARS = 200;
/** Base64 in a data URI, or with the first bytes of a PNG, JPEG, GIF, WebP or PDF. */
const START = /;base64,|(?<![\w+/])(?=iVBORw0KGgo|\/9j\/|R0lGOD|UklGR|JVBERi0)/g;
/** A notebook wraps it with escaped line breaks. */
const END = /[^\w+/=\\-]|\\(?![n/])|$/g;

/** A line without the images and fonts in it, which cost many tokens and tell a reviewer nothing. */
export function withoutEmbeddedData(line: string): string {
  if (line.length < MIN_CHARS) return line;
  let shortened = "";
  let position = 0;
  for (const match of line.matchAll(START)) {
    const start = match.index + match[0].length;
    if (start < position) continue;
    END.lastIndex = start;
    const end = END.exec(line)?.index ?? line.length;
    if (end - start < MIN_CHARS) continue;
    shortened += line.slice(position, start) + OMITTED;
    position = end;
  }
  return shortened + line.slice(position);
}

const CELL_FIELD_INDENT = 3;
const RUN_COUNT = /^\s*"execution_count": (\d+|null),?$/;
const OUTPUT_LIST = /^\s*"outputs": \[(\],?)?$/;

/** The lines that are output, each with the indentation of the list that is open above it. */
type Outputs = Map<number, number | undefined>;

const outputsOfFile = new WeakMap<SourceFile, Record<Side, Outputs>>();

/** Whether a line of a notebook is what running a cell left there. */
export function isCellOutput(source: SourceFile, line: Omit<DiffLine, "text">): boolean {
  if (!/\.ipynb$/i.test(source.file.path)) return false;
  const outputs = outputsOfFile.get(source) ?? findOutputs(source);
  outputsOfFile.set(source, outputs);
  return line.kind === "removed" ? outputs.old.has(line.oldLine) : outputs.new.has(line.newLine);
}

function findOutputs({ file, unredacted: { code, oldCode } }: SourceFile): Record<Side, Outputs> {
  const now = new Map(code.flatMap((block) => outputsIn(block, openAbove(block))));
  // The old version has only its hunks, and each starts in the same list as on the new side.
  const open = new Map(diffLines(file).map(({ oldLine, newLine }) => [oldLine, now.get(newLine)]));
  return {
    new: now,
    old: new Map(oldCode.flatMap((block) => outputsIn(block, open.get(block.start)))),
  };
}

/** A patch's hunk may start inside an output. At Jupyter's indentation of one space, no source is that deep. */
function openAbove({ lines: [first = ""] }: Block): number | undefined {
  return /^( {5}(?: {2})*\S| {6}"(?![^"]*": ))/.test(first) ? CELL_FIELD_INDENT : undefined;
}

/** Jupyter writes one value on a line, so indentation shows where a list ends. */
function outputsIn({ start, lines }: Block, openAtStart?: number): [number, number | undefined][] {
  const outputs: [number, number | undefined][] = [];
  let open = openAtStart;
  lines.forEach((text, offset) => {
    const opening = open === undefined ? OUTPUT_LIST.exec(text) : null;
    if (opening || open !== undefined || RUN_COUNT.test(text)) outputs.push([start + offset, open]);
    if (opening && !opening[1]) open = indentOf(text).length;
    else if (open !== undefined && indentOf(text).length <= open) open = undefined;
  });
  return outputs;
}
