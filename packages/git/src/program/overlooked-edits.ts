import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { listPaths } from "../files/paths.js";
import { programsSwitchedOff } from "./configured-programs.js";
import type { IndexMarks } from "./index-marks.js";
import type { Repository } from "./repository.js";
import { runGit } from "./run-git.js";
import { withScratchIndex } from "./scratch-index.js";

/**
 * Names the edits that git is told to overlook. They are named and not read: no commit will hold
 * them, and the usual reason for the mark is a password in a settings file.
 */
export async function warnOfOverlookedEdits(
  repository: Repository,
  marks: IndexMarks,
  isWanted: (path: string) => boolean,
  signal?: AbortSignal,
): Promise<string[]> {
  const isOnDisk = existenceTest(repository.cwd);
  const warnings: string[] = [];
  const present = (paths: Set<string>) => [...paths].filter((p) => isWanted(p) && isOnDisk(p));
  const marked = {
    "assume-unchanged": present(marks.assumeUnchanged),
    "skip-worktree": present(marks.skipWorktree),
  };
  if (Object.values(marked).every((paths) => paths.length === 0)) return [];
  const edited = await editedWithoutMarks(repository, marked, signal);
  for (const [mark, paths] of Object.entries(marked)) {
    const names = paths.filter((path) => edited.has(path));
    if (names.length === 0) continue;
    warnings.push(
      `The edits to ${listPaths(names)} were not reviewed: git is told to overlook them, and will not commit them. To include them, run git update-index --no-${mark} FILE.`,
    );
  }
  return warnings;
}

/** Asks once for a whole folder, since a sparse checkout may lack a million files. */
function existenceTest(root: string): (path: string) => boolean {
  const folders = new Map<string, boolean>();
  return (path) => {
    const folder = posix.dirname(path);
    if (!folders.has(folder)) folders.set(folder, existsSync(join(root, folder)));
    return folders.get(folder) === true && existsSync(join(root, path));
  };
}

async function editedWithoutMarks(
  repository: Repository,
  marked: Record<string, string[]>,
  signal?: AbortSignal,
): Promise<Set<string>> {
  const config = { ...(await programsSwitchedOff(repository, signal)), "core.ignoreStat": "false" };
  return withScratchIndex(repository.indexFile, async (indexFile) => {
    const git = (args: string[], input?: string) =>
      runGit(repository, args, { config, indexFile, input, signal, allowExit: [1] });
    for (const [mark, paths] of Object.entries(marked)) {
      const input = paths.map((path) => `${path}\0`).join("");
      if (input) await git(["update-index", `--no-${mark}`, "-z", "--stdin"], input);
    }
    // Otherwise a file that was only touched would count as edited.
    await git(["update-index", "-q", "--ignore-submodules", "--unmerged", "--refresh"]);
    const names = await git(["diff-files", "--name-only", "-z", "--ignore-submodules"]);
    return new Set(names.toString().split("\0"));
  });
}
