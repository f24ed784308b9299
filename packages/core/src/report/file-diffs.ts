import type { DiffLine } from "@codelens/git";
import { diffLines } from "../input/lines.js";
import type { SourceFile } from "../input/source-file.js";
import type { FileDiff } from "./report.js";

const MAX_FILE_LINES = 3000;
const MAX_TOTAL_LINES = 100_000;
const MAX_LINE_CHARS = 1000;
const SIGNS = { context: " ", added: "+", removed: "-" };

/** The diff of each file, by path, within limits that a browser can open. */
export function fileDiffs(sources: readonly SourceFile[]): Map<string, FileDiff> {
  const most = linesPerFile(sources.map(({ file }) => diffLines(file).length));
  return new Map(sources.map((source) => [source.file.path, diffOf(source, most)]));
}

/** Only the longest files give way. It goes by sizes alone, so that all shards cut alike. */
function linesPerFile(sizes: number[]): number {
  let left = MAX_TOTAL_LINES;
  for (const [position, size] of sizes.sort((a, b) => a - b).entries()) {
    const share = Math.min(MAX_FILE_LINES, Math.floor(left / (sizes.length - position)));
    if (size > share) return share;
    left -= size;
  }
  return MAX_FILE_LINES;
}

function diffOf(source: SourceFile, most: number): FileDiff {
  const all = diffLines(source.file);
  const isCrlf = ({ text }: DiffLine) => text.endsWith("\r");
  // Otherwise a line whose ending changed would look the same on both sides.
  const showsEndings = all.some((line) => !isCrlf(line) && !line.noNewline);
  const hunks: FileDiff["hunks"] = [];
  let left = most;
  let shortenedLines = 0;
  for (const hunk of source.file.hunks) {
    const kept = hunk.lines.slice(0, left);
    left -= kept.length;
    if (!kept[0]) continue;
    const lines = kept.flatMap((line) => {
      let text = source.textOf(line);
      if (text.length > MAX_LINE_CHARS) {
        text = `${text.slice(0, MAX_LINE_CHARS)}…`;
        shortenedLines++;
      } else if (showsEndings && isCrlf(line)) text += "\r";
      const row = SIGNS[line.kind] + text;
      return line.noNewline ? [row, "\\ No newline at end of file"] : [row];
    });
    hunks.push({ oldLine: kept[0].oldLine, newLine: kept[0].newLine, lines });
  }
  return {
    hunks,
    ...(all.length > most && { omittedLines: all.length - most }),
    ...(shortenedLines > 0 && { shortenedLines }),
  };
}
