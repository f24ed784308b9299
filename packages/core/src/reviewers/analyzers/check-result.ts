import type { ChangedFile } from "@codelens/git";
import { diffLines, type LineRange, linesBetween } from "../../input/lines.js";
import { REDACTED } from "../../input/secrets/redact.js";
import type { SourceFile } from "../../input/source-file.js";
import type { Result } from "./read/run.js";

/** A result about a whole function is shown at its start. */
const MAX_LINES = 20;
const MAX_COMPARED_CHARS = 2000;
/** What scanners put in place of code that they do not show. */
const WITHHELD = /REDACTED|\*{3}|^requires login$/;

export type Checked =
  | { problem: string }
  /** With no `range`, it is about the whole file. */
  | { range?: LineRange; inDiff: boolean };

/** Checks results against one changed file. `undefined` is for those that do not concern the change. */
export function resultChecker(
  file: ChangedFile,
  source: SourceFile | undefined,
): (result: Result) => Checked | undefined {
  // A removal counts as half a line, so that only a range around it is touched.
  const marks = diffLines(file)
    .filter(({ kind }) => kind !== "context")
    .map(({ kind, newLine }) => (kind === "added" ? newLine : newLine - 0.5))
    .sort((a, b) => a - b);
  const isWhole = source?.isWhole || (file.status === "added" && !file.oldPath);
  const lastLine = isWhole ? (source?.code[0]?.lines.length ?? 0) : Infinity;
  const hasNewContent = file.kind !== "text" || marks.length > 0 || file.status === "added";

  return ({ line: start, endLine: end = start, snippet, isNew }) => {
    if (!source || !start || !end || (lastLine === 0 && start === 1))
      return hasNewContent ? { inDiff: true } : undefined;
    // An unexpected end of file is reported just after it.
    if (start > lastLine + 1) return { problem: `${file.path} has no line ${start}` };
    const line = Math.min(start, lastLine);
    const inDiff = (firstFrom(marks, line) ?? Infinity) <= end;
    if (!inDiff && !isNew) return undefined;
    const endLine = Math.min(end, lastLine, line + MAX_LINES - 1);
    if (snippet && !agrees(snippet, linesBetween(source.code, line, endLine)))
      return {
        problem: `the code that it quotes is not at ${file.path}:${line}, so the report is of another version`,
      };
    return { range: { line, endLine }, inDiff };
  };
}

function firstFrom(sorted: number[], least: number): number | undefined {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < least) low = middle + 1;
    else high = middle;
  }
  return sorted[low];
}

/** A snippet may be a part of the lines, or hold more around them. What cannot be compared passes. */
function agrees(snippet: string, lines: string[]): boolean {
  if (lines.length === 0 || lines.some((line) => line.length > MAX_COMPARED_CHARS)) return true;
  // Analyzers differ in how they decode what is not ASCII.
  const bare = (text: string) => text.replace(/[^!-~]+/g, "");
  const [quoted, code] = [bare(snippet), bare(lines.join(""))];
  if (code.includes(REDACTED) || WITHHELD.test(snippet)) return true;
  return code.includes(quoted) || (code !== "" && quoted.includes(code));
}
