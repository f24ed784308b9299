import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import type { ChangedFile } from "../change/change.js";
import { InputError } from "../change/input-error.js";
import { withCounts } from "../patch/hunks.js";
import { readConfig, withoutPrograms } from "../plumbing/config.js";
import { readListing } from "../plumbing/listing.js";
import { type GitProgram, runGit } from "../plumbing/run-git.js";

const AT_ONCE = 4;
const STATUS = ["status", "--porcelain", "--no-renames", "--untracked-files=normal"];

/**
 * Those of the submodules at `paths` that hold uncommitted work. Git's own look inside would run
 * the filters that a submodule's settings name, so each is asked here with those switched off.
 */
export async function editedSubmodules(
  git: GitProgram,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<ChangedFile[]> {
  const files = await pLimit(AT_ONCE).map(paths, async (path): Promise<ChangedFile[]> => {
    const file: ChangedFile = { path, status: "modified", kind: "submodule", ...withCounts([]) };
    try {
      return (await hasEdits(git, path, signal)) ? [file] : [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [{ ...file, failure: `git cannot look for edits in it (${error.message})` }];
    }
  });
  return files.flat();
}

async function hasEdits(parent: GitProgram, path: string, signal?: AbortSignal): Promise<boolean> {
  const cwd = join(parent.cwd, path);
  // It may not be checked out, and a symlink in its place could lead outside the root.
  if (!existsSync(join(cwd, ".git"))) return false;
  if (realpathSync(cwd) !== join(realpathSync(parent.cwd), path)) return false;
  const git = { command: parent.command, cwd, isSubmodule: true };
  const config = withoutPrograms(await readConfig(git, signal));
  const status = await runGit(git, [...STATUS, "--ignore-submodules=dirty"], { config, signal });
  if (status.length > 0) return true;
  if (!existsSync(join(cwd, ".gitmodules"))) return false;
  for (const inner of (await readListing(git, "index", signal)).submodules)
    if (await hasEdits(git, inner, signal)) return true;
  return false;
}
