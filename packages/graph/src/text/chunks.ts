import type { Definition } from "../facts/facts.js";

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
const MAX_LEAD_LINES = 30;

/** Cuts a file where definitions or headings start, each with the comment above it. */
export function chunksOf(
  text: string,
  definitions: Definition[],
  toTerms: (text: string) => string,
): Chunk[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  const starts = new Set(
    definitions
      .filter(({ isLocal, kind }) => !isLocal && kind !== "field")
      .map(({ startLine }) => leadOf(lines, startLine - 1)),
  );
  const isStart = (row: number) =>
    starts.has(row) || (definitions.length === 0 && /^#{1,4} /.test(lines[row] ?? ""));
  const least = Math.max(MIN_LINES, Math.ceil(lines.length / (MAX_CHUNKS - 1)));
  const most = Math.max(MAX_LINES, least);

  const chunks: Chunk[] = [];
  let [start, next] = [0, 0];
  for (let row = 1; row <= lines.length; row++) {
    const length = row - start;
    const isPause = length >= most - MIN_LINES && length >= least && lines[row - 1]?.trim() === "";
    if (row < lines.length && length < most && !isPause && !(length >= least && isStart(row)))
      continue;
    const names = [];
    for (; (definitions[next]?.startLine ?? Number.POSITIVE_INFINITY) <= row; next++)
      names.push(definitions[next]?.name);
    if (definitions.length === 0 && isStart(start)) names.push(lines[start]);
    chunks.push({
      startLine: start + 1,
      endLine: row,
      names: toTerms(names.join(" ")),
      body: toTerms(lines.slice(start, row).join("\n")),
    });
    start = row;
  }
  return chunks;
}

function leadOf(lines: string[], row: number): number {
  let lead = row;
  while (row - lead < MAX_LEAD_LINES && /^\s*(\/[/*]|\*|#|@)/.test(lines[lead - 1] ?? "")) lead--;
  return lead;
}
