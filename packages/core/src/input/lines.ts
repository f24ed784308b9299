import { partitionPoint } from "@codelens/findings/lists";
import type { ChangedFile, DiffLine, Side } from "@codelens/git";

/** Consecutive lines of a file. A whole file is one block; a patch shows one for each hunk. */
export interface Block {
  start: number;
  lines: string[];
}

export interface LineRange {
  line: number;
  endLine: number;
}

export function lineNumbers(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, offset) => from + offset);
}

/** A line without the marks that an editor does not show: a CRLF's `\r` and a file's BOM. */
export function visibleText(line: string): string {
  return line.replace(/^\uFEFF|\r$/g, "");
}

export function blockOfText(text: string): Block {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return { start: 1, lines: lines.map(visibleText) };
}

export function diffLines(file: ChangedFile): DiffLine[] {
  return file.hunks.flatMap((hunk) => hunk.lines);
}

export function blocksOfHunks(file: ChangedFile, side: Side): Block[] {
  const blocks: Block[] = [];
  for (const line of diffLines(file)) {
    if (line.kind === (side === "new" ? "removed" : "added")) continue;
    const number = side === "new" ? line.newLine : line.oldLine;
    const last = blocks.at(-1);
    if (last && last.start + last.lines.length === number) last.lines.push(visibleText(line.text));
    else blocks.push({ start: number, lines: [visibleText(line.text)] });
  }
  return blocks;
}

export function lineAt(blocks: readonly Block[], number: number): string | undefined {
  const block = blocks[partitionPoint(blocks, ({ start }) => start <= number) - 1];
  return block?.lines[number - block.start];
}

/** The known lines from `from` to `to`. */
export function linesBetween(blocks: readonly Block[], from: number, to: number): string[] {
  return lineNumbers(from, to).flatMap((number) => lineAt(blocks, number) ?? []);
}

export function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

/** For comparing code whose spacing may differ. */
export function collapseSpaces(line: string): string {
  return line.trim().replace(/\s+/g, " ");
}
