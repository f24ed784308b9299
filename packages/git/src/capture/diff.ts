import type { ChangedFile } from "../change/change.js";
import { diffTooLarge, MAX_DIFF_BYTES } from "../change/limits.js";
import { pathOfGitHeader } from "../patch/file-names.js";
import { GIT_HEADER } from "../patch/git-entry.js";
import { readFiles, splitLines } from "../patch/read-files.js";
import { askGit, type GitProgram, type RunOptions, streamGit } from "../plumbing/run-git.js";
import type { Comparison } from "./comparison.js";

/** Plumbing commands ignore most of a user's diff settings; these pin the rest. */
const PATCH_FORM = [
  "--patch",
  "--unified=3",
  "--find-renames",
  "-l1000",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--submodule=short",
  "--src-prefix=a/",
  "--dst-prefix=b/",
];

const PATCH_CONFIG = {
  "core.bigFileThreshold": "512m",
  "diff.indentHeuristic": "true",
  "diff.suppressBlankEmpty": "false",
};

export interface DiffRun extends RunOptions {
  comparison: Comparison;
  pathspecs: string[];
}

function diffArguments({ comparison: { from, to }, pathspecs }: DiffRun, form: string[]): string[] {
  // Looking for a submodule's uncommitted work would run git under that submodule's settings.
  const options = [...form, "--ignore-submodules=dirty"];
  const paths = ["--", ...pathspecs];
  // For a file in conflict, compare with our side; the default is a combined diff.
  if (from === "index") return ["diff-files", ...options, "-2", ...paths];
  if (to === "worktree") return ["diff-index", ...options, from, ...paths];
  if (to === "index") {
    return ["diff-index", ...options, "--cached", "--ita-invisible-in-index", from, ...paths];
  }
  return ["diff-tree", ...options, "-r", from, to, ...paths];
}

export async function diffFiles(git: GitProgram, run: DiffRun): Promise<ChangedFile[]> {
  const chunks: Buffer[] = [];
  let size = 0;
  const options = { ...run, config: { ...PATCH_CONFIG, ...run.config } };
  for await (const chunk of streamGit(git, diffArguments(run, PATCH_FORM), options)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_DIFF_BYTES) throw diffTooLarge("bytes", lastPath(Buffer.concat(chunks)));
  }
  return readFiles(splitLines(Buffer.concat(chunks).toString()));
}

/** Lists what became of each path without reading its content. */
export async function diffStatuses(git: GitProgram, run: DiffRun) {
  const output = await askGit(git, diffArguments(run, ["--name-status", "-z"]), run);
  const statuses = new Map<string, ChangedFile["status"]>();
  for (const [, letter, path = ""] of output.matchAll(/([A-Z])\0([^\0]+)\0/g))
    statuses.set(path, letter === "A" ? "added" : letter === "D" ? "deleted" : "modified");
  return statuses;
}

function lastPath(patch: Buffer): string | undefined {
  const start = patch.lastIndexOf(`\n${GIT_HEADER}`) + 1;
  return pathOfGitHeader(
    patch.toString("utf8", start + GIT_HEADER.length, patch.indexOf("\n", start)),
  );
}
