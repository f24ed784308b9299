import type { ChangedFile } from "../change/change.js";
import { NO_FILE, pathOfNames, readNameLine, withoutFirstFolder } from "./file-names.js";
import { failedFile, HUNK_HEADER, readHunks, withCounts } from "./hunks.js";

/** `diff -N` dates an absent file to the epoch, in local time; Subversion says so in words. */
const ABSENT =
  /^(1970-01-01|1969-12-31) |^(Thu Jan {2}1|Wed Dec 31) .* 19(70|69)$|^\(nonexistent\)/;

export function startsPlainEntry(lines: string[], index: number): boolean {
  return (
    Boolean(lines[index]?.startsWith("--- ") && lines[index + 1]?.startsWith("+++ ")) &&
    HUNK_HEADER.test(lines[index + 2] ?? "")
  );
}

/** Reads one file of a `diff -u` patch, from its `---` line. */
export function readPlainEntry(lines: string[], start: number): { file: ChangedFile; end: number } {
  const from = readNameLine(lines[start] ?? "");
  const to = readNameLine(lines[start + 1] ?? "");
  const { hunks, end } = readHunks(lines, start + 2);
  const counts = withCounts(hunks);
  // Reproducible builds date every file to the epoch, so the hunks have to agree.
  const isAbsent = (side: typeof from, only: "added" | "removed") =>
    side.name === NO_FILE ||
    (ABSENT.test(side.label) && hunks.every((hunk) => hunk.lines.every((l) => l.kind === only)));
  let status: ChangedFile["status"] = "modified";
  if (isAbsent(from, "added")) status = "added";
  else if (isAbsent(to, "removed")) status = "deleted";
  return { file: { path: pathOfNames(from.name, to.name), status, kind: "text", ...counts }, end };
}

/** A file that `diff -r` names in one line without showing it. */
export function readMention(line: string, oldTree: string | undefined): ChangedFile | undefined {
  const [, oldName, newName] =
    /^Binary files (?=.* differ$)(.{1,4096}?) and (.+) differ$/.exec(line) ?? [];
  if (oldName && newName) {
    const path = pathOfNames(oldName, newName);
    return { path, status: "modified", kind: "binary", ...withCounts([]) };
  }
  const retyped = /^File .{1,4096}? is an? .{1,40} while file (.+) is an? /.exec(line)?.[1];
  if (retyped && oldTree !== undefined) {
    const failure = "its type changed, which diff -r does not show; use git diff --no-index";
    return failedFile(withoutFirstFolder(retyped), failure);
  }
  const [, folder, name] = /^Only in (?=.*$)(\S.{0,4096}?): (.+)$/.exec(line) ?? [];
  if (!folder || !name || oldTree === undefined) return undefined;
  const path = `${folder.replace(/^\.\/|\/$/g, "")}/${name}`;
  const file = { path: withoutFirstFolder(path), kind: "text" as const, ...withCounts([]) };
  if (path.startsWith(`${oldTree}/`)) return { ...file, status: "deleted" };
  const failure = "the patch names it without its content; make the patch with diff -ruN";
  return { ...file, status: "added", failure };
}

/** The first folder of the old side, if this is the output of `diff -r`. */
export function findOldTree(lines: string[]): string | undefined {
  const command = lines.findIndex(
    (line, index) => line.startsWith("diff -") && startsPlainEntry(lines, index + 1),
  );
  if (command < 0) return undefined;
  const { name } = readNameLine(lines[command + 1] ?? "");
  return name.replace(/^\.\//, "").split("/")[0];
}
