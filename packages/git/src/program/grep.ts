import { StringDecoder } from "node:string_decoder";
import type { ChangedFile } from "../change.js";
import { ancestorFolders, listPaths } from "../files/paths.js";
import { InputError } from "../input-error.js";
import { type IndexMarks, isTakenFromIndex } from "./index-marks.js";
import type { Repository } from "./repository.js";
import { streamGit } from "./run-git.js";

/** The new side of a comparison. */
export interface NewSide {
  /** A commit, the index or the work tree. */
  side: string | "index" | "worktree";
  /** The captured files. With `isNarrowed`, others may differ too. */
  files: readonly ChangedFile[];
  isNarrowed: boolean;
  /** Set for the work tree. */
  marks?: IndexMarks;
}

export interface Query {
  flags: string[];
  patterns: string | Buffer;
  /** With none, every file is searched. */
  extensions: readonly string[];
  signal?: AbortSignal;
}

/** With `--files-with-matches`, only the path is filled in. */
export interface Hit {
  path: string;
  line: number;
  text: string;
}

/** `--text`, because an attribute can make git take source code for binary. */
const FLAGS = ["-z", "--text", "--no-column", "--no-color", "--full-name"];
const PATH_ROW = /([^\0]+)\0/gy;
const LINE_ROW = /([^\0]+)\0(\d+)\0([^\n]*)\n/gy;

/** How git tells of a file that it passes over. It still exits as if all were well. */
const PASSED_OVER =
  /^(?:error: '(.+)': (?:unable to read|short read)|error: failed to stat '(.+)': |warning: could not open directory '(.+)\/': )/gm;

/** The runs of `git grep` that together cover a side. Each yields its hits in batches, as they come. */
export function grepSide(repository: Repository, tree: NewSide, query: Query) {
  const { side, files, isNarrowed, marks } = tree;
  const run = (where: string[], keep: (path: string) => boolean = () => true) =>
    grep(repository, tree, query, where, keep);
  if (!marks) return [run([side === "index" ? "--cached" : side])];
  const runs = [run([])];
  // `--untracked` alone would pass over a tracked file that an ignore rule matches.
  if (isNarrowed || files.some(({ status }) => status !== "modified"))
    runs.push(run(["--untracked"], (path) => !isTakenFromIndex(marks, path)));
  if (marks.skipWorktree.size > 0)
    runs.push(run(["--cached"], (path) => marks.skipWorktree.has(path)));
  return runs;
}

async function* grep(
  repository: Repository,
  { side, files }: NewSide,
  { flags, patterns, extensions, signal }: Query,
  where: string[],
  keep: (path: string) => boolean,
): AsyncGenerator<Hit[]> {
  const prefix = where[0] === side ? side.length + 1 : 0;
  const globs = extensions.map((each) => `*.${each}`);
  const args = ["grep", ...FLAGS, "--no-recurse-submodules", ...flags, "-f", "-", ...where];
  const row = flags.includes("--files-with-matches") ? PATH_ROW : LINE_ROW;
  let complaints = "";
  const onStderr = (text: string) => (complaints = text);
  const options = { input: patterns, locale: "C", allowExit: [1], onStderr, signal };
  const decoder = new StringDecoder();
  let pending = "";
  for await (const chunk of streamGit(repository, [...args, "--", ...globs], options)) {
    pending += decoder.write(chunk);
    const rows = [...pending.matchAll(row)];
    pending = pending.slice(rows.reduce((length, [whole]) => length + whole.length, 0));
    yield rows
      .map(([, name = "", line = 0, text = ""]) => ({
        path: name.slice(prefix),
        line: Number(line),
        text,
      }))
      .filter(({ path }) => keep(path));
  }

  // The change already names its own failures, so the hits in all the other files need not be lost.
  const named = new Set(files.flatMap(({ path, failure }) => (failure ? `${path}/` : [])));
  const missed = Array.from(complaints.matchAll(PASSED_OVER), ([, blob, file, folder]) =>
    (blob ?? file ?? folder ?? "").slice(prefix),
  ).filter((path) => keep(path) && !ancestorFolders(`${path}/`).some((each) => named.has(each)));
  if (missed.length === 0) return;
  throw new InputError(
    "git-failed",
    `git could not read ${listPaths([...new Set(missed)].sort())}, so the search is not whole. Check the permissions there, or run git fsck.`,
  );
}

/**
 * How `git grep` is given texts to find. After each hit it searches the rest of the file for each fixed
 * string by itself, so its time would grow with texts × hits × size. One expression takes a single pass,
 * which is quickest on plain bytes.
 */
export function patternsFor(texts: readonly string[]): Pick<Query, "flags" | "patterns"> {
  return texts.length === 1
    ? { flags: ["--fixed-strings"], patterns: `${texts[0]}\n` }
    : { flags: ["--extended-regexp"], patterns: `${anyOf(texts)}\n` };
}

/** An expression that means the same to git and to JavaScript. */
export const anyOf = (texts: readonly string[]) =>
  texts.map((text) => text.replace(/[\\^$.[*+?(){|]/g, "\\$&")).join("|");
