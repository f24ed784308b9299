import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { listPaths } from "../paths/repository-paths.js";
import { withoutPrograms } from "../plumbing/config.js";
import type { Listing } from "../plumbing/listing.js";
import type { Repository } from "../plumbing/open-repository.js";
import { runGit } from "../plumbing/run-git.js";
import { withScratchIndex } from "./scratch-index.js";

/**
 * Names the edits that `assume-unchanged` or `skip-worktree` hides. They are not read: no commit
 * will hold them, and the usual reason for the flag is a password in a settings file.
 */
export async function warnOfHiddenEdits(
  repository: Repository,
  index: Listing,
  isWanted: (path: string) => boolean,
  signal?: AbortSignal,
): Promise<string[]> {
  const isOnDisk = existenceTest(repository.cwd);
  const warnings: string[] = [];
  const present = (paths: Set<string>) => [...paths].filter((p) => isWanted(p) && isOnDisk(p));
  const flagged = {
    "assume-unchanged": present(index.assumeUnchanged),
    "skip-worktree": present(index.skipWorktree),
  };
  if (Object.values(flagged).every((paths) => paths.length === 0)) return [];
  const edited = await editedWithoutFlags(repository, flagged, signal);
  for (const [flag, paths] of Object.entries(flagged)) {
    const names = paths.filter((path) => edited.has(path));
    if (names.length === 0) continue;
    warnings.push(
      `The edits to ${listPaths(names)} were not reviewed: git is told to overlook them, and will not commit them. To include them, run git update-index --no-${flag} FILE.`,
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

async function editedWithoutFlags(
  repository: Repository,
  flagged: Record<string, string[]>,
  signal?: AbortSignal,
): Promise<Set<string>> {
  const config = {
    ...withoutPrograms(await repository.config(signal)),
    "core.ignoreStat": "false",
  };
  return withScratchIndex(repository.indexFile, async (indexFile) => {
    const git = (args: string[], input?: string) =>
      runGit(repository, args, { config, indexFile, input, signal, allowExit: [1] });
    for (const [flag, paths] of Object.entries(flagged)) {
      const input = paths.map((path) => `${path}\0`).join("");
      if (input) await git(["update-index", `--no-${flag}`, "-z", "--stdin"], input);
    }
    // Otherwise a file that was only touched would count as edited.
    await git(["update-index", "-q", "--ignore-submodules", "--unmerged", "--refresh"]);
    const names = await git(["diff-files", "--name-only", "-z", "--ignore-submodules"]);
    return new Set(names.toString().split("\0"));
  });
}
