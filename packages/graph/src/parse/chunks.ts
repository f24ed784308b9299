import type { Definition } from "../facts/facts.js";
import { toTerms } from "./words.js";

/** A passage that search can return, with its terms. */
export interface Chunk {
  startLine: number;
  endLine: number;
  names: string;
  body: string;
}

/** A chunk's number has to fit in the low bits of its row id. */
export const MAX_CHUNKS = 4096;
const MIN_LINES = 12;
const MAX_LINES = 80;
const MAX_COMMENT_LINES = 30;

/** Cuts a file where definitions or headings start, each with the comment above it. */
export function chunksOf(text: string, definitions: Definition[]): Chunk[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  const names = new Map<number, string>();
  const starts = new Set<number>();
  definitions.forEach(({ name, isLocal, kind, startLine }) => {
    names.set(startLine - 1, `${names.get(startLine - 1) ?? ""} ${name}`);
    if (!isLocal && kind !== "field") starts.add(startOfComment(lines, startLine - 1));
  });
  if (definitions.length === 0 && text.includes("# ")) {
    for (const [row, line] of lines.entries()) {
      if (!/^#{1,4} /.test(line)) continue;
      starts.add(row);
      names.set(row, ` ${line}`);
    }
  }
  return endsOf(lines, starts).map((end, index, ends) => {
    const start = ends[index - 1] ?? 0;
    let defined = "";
    for (let row = start; row < end; row++) defined += names.get(row) ?? "";
    const body = toTerms(lines.slice(start, end).join("\n"));
    return { startLine: start + 1, endLine: end, names: toTerms(defined.trim()), body };
  });
}

function endsOf(lines: string[], starts: Set<number>): number[] {
  const least = Math.max(MIN_LINES, Math.ceil(lines.length / (MAX_CHUNKS - 1)));
  const most = Math.max(MAX_LINES, least);
  const ends: number[] = [];
  for (let start = 0; start < lines.length; ends.push(start)) {
    const isEnd = (row: number) =>
      starts.has(row) || (row - start >= most - MIN_LINES && lines[row - 1]?.trim() === "");
    let end = start + least;
    while (end < start + most && end < lines.length && !isEnd(end)) end++;
    start = Math.min(end, lines.length);
  }
  return ends;
}

function startOfComment(lines: string[], row: number): number {
  let first = row;
  while (row - first < MAX_COMMENT_LINES && /^\s*(\/[/*]|\*|#|@)/.test(lines[first - 1] ?? ""))
    first--;
  return first;
}
