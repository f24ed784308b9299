import { type GitProgram, runGit } from "./run-git.js";

/** The entries of the index whose state on disk a diff does not show. */
export interface IndexMarks {
  submodules: string[];
  /** Outside a sparse checkout's cone, or marked by hand. */
  skipWorktree: Set<string>;
  assumeUnchanged: Set<string>;
}

export async function readIndexMarks(git: GitProgram, signal?: AbortSignal): Promise<IndexMarks> {
  const marks: IndexMarks = { submodules: [], skipWorktree: new Set(), assumeUnchanged: new Set() };
  const listing = await runGit(git, ["ls-files", "-z", "-v", "--stage"], { signal });
  for (const row of listing.toString().split("\0")) {
    if (row.startsWith("H 100")) continue;
    const [, tag = "", mode, path = ""] = /^(\w) (\d+) \w+ 0\t(.+)$/s.exec(row) ?? [];
    if (mode === "160000") marks.submodules.push(path);
    else {
      if (/s/i.test(tag)) marks.skipWorktree.add(path);
      if (/[a-z]/.test(tag)) marks.assumeUnchanged.add(path);
    }
  }
  return marks;
}

/** Whether git takes the index's version of a file for the work tree's. */
export const isTakenFromIndex = (marks: IndexMarks, path: string) =>
  marks.skipWorktree.has(path) || marks.assumeUnchanged.has(path);
