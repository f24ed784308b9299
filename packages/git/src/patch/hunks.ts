import parseDiff from "parse-diff";
import type { ChangedFile, DiffLine, Hunk } from "../change/change.js";
import { InputError } from "../change/input-error.js";

export const HUNK_HEADER = /^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@/;

const KINDS = { normal: "context", add: "added", del: "removed" } as const;
const REMAKE = "The patch was cut short or edited; make it again.";

/** Reads the run of hunks that starts at `start`, and says where it ends. */
export function readHunks(lines: string[], start: number): { hunks: Hunk[]; end: number } {
  const hunks: Hunk[] = [];
  let end = start;
  for (let next = start; HUNK_HEADER.test(lines[next] ?? ""); ) {
    const read = readHunk(lines, next);
    const previous = hunks.at(-1)?.lines.at(-1);
    if (previous && (read.hunk.lines[0]?.oldLine ?? Infinity) < previous.oldLine) {
      throw badPatch(next, `this hunk overlaps the one before it. ${REMAKE}`);
    }
    if (read.hunk.lines.length > 0) hunks.push(read.hunk);
    end = read.end;
    for (next = end; lines[next] === ""; ) next++;
  }
  if (hunks.length > 0) refuseLeftovers(lines, end);
  return { hunks, end };
}

/**
 * parse-diff trusts a hunk's counts and mistakes the no-newline marker for a line, so the hunk is
 * measured here first and reaches it alone, without markers.
 */
export function readHunk(lines: string[], start: number): { hunk: Hunk; end: number } {
  const [header = "", oldStart, oldCount = "1", newStart, newCount = "1"] =
    HUNK_HEADER.exec(lines[start] ?? "") ?? [];
  const body: string[] = [];
  const unterminated = new Set<number>();
  let oldLeft = Number(oldCount);
  let newLeft = Number(newCount);
  let end = start + 1;
  for (; oldLeft > 0 || newLeft > 0 || lines[end]?.startsWith("\\ "); end++) {
    // Editors and mailers strip the lone space of an empty context line.
    const line = lines[end] === "" || lines[end] === "\r" ? ` ${lines[end]}` : (lines[end] ?? "");
    if (line.startsWith("\\")) {
      unterminated.add(body.length - 1);
      continue;
    }
    if (line[0] !== "+") oldLeft--;
    if (line[0] !== "-") newLeft--;
    if (!/^[ +-]/.test(line) || oldLeft < 0 || newLeft < 0) {
      throw badPatch(start, `the hunk does not have the lines that its header counts. ${REMAKE}`);
    }
    body.push(line);
  }

  // An empty side is numbered by the line before it.
  let oldLine = Math.max(1, Number(oldStart) + (oldCount === "0" ? 1 : 0));
  let newLine = Math.max(1, Number(newStart) + (newCount === "0" ? 1 : 0));
  const changes = parseDiff([header, ...body].join("\n"))[0]?.chunks[0]?.changes ?? [];
  const parsed = changes.map(({ type, content }, index) => {
    const line: DiffLine = { kind: KINDS[type], text: content.slice(1), oldLine, newLine };
    if (unterminated.has(index)) line.noNewline = true;
    if (type !== "add") oldLine++;
    if (type !== "del") newLine++;
    return line;
  });
  const heading = lines[start]?.slice(header.length).trim();
  return { hunk: { ...(heading && { heading }), lines: parsed }, end };
}

/** What ends a file's hunks: the next file or commit, a mail's signature, or a code fence. */
const AFTER_HUNKS = /^(--|diff |@@|From [0-9a-f]{40}|commit [0-9a-f]{7}|```|~~~)/;

/** Changed lines after a hunk's counted end would be lost without a word. */
function refuseLeftovers(lines: string[], end: number): void {
  // Past an empty line there may be prose, with its lists and its "+1".
  let changed = /^[+-]/;
  for (let index = end; index < lines.length && !AFTER_HUNKS.test(lines[index] ?? ""); index++) {
    if (lines[index] === "") changed = /^\+\D/;
    if (changed.test(lines[index] ?? "")) {
      throw badPatch(index, `the hunk above has more lines than its header counts. ${REMAKE}`);
    }
  }
}

export function withCounts(hunks: Hunk[]): Pick<ChangedFile, "hunks" | "additions" | "deletions"> {
  let additions = 0;
  let deletions = 0;
  for (const hunk of hunks) {
    for (const { kind } of hunk.lines) {
      if (kind === "added") additions++;
      if (kind === "removed") deletions++;
    }
  }
  return { hunks, additions, deletions };
}

/** `index` counts from 0. */
export function badPatch(index: number, problem: string): InputError {
  return new InputError("bad-patch", `Line ${index + 1} of the patch: ${problem}`);
}

/** A file, or a folder, whose change could not be captured. */
export function failedFile(
  path: string,
  failure: string,
  status: ChangedFile["status"] = "modified",
): ChangedFile {
  return { path, status, kind: "text", ...withCounts([]), failure };
}
