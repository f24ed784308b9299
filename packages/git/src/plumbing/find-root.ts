import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../change/input-error.js";

/** The real path of a folder that the user named. */
export function resolveFolder(folder: string): string {
  try {
    if (statSync(folder).isDirectory()) return realpathSync.native(folder);
  } catch {
    // Reported below, together with a path that is a file.
  }
  throw new InputError("not-a-repository", `${folder} is not a folder. Check the path.`);
}

/** The nearest folder at or above `folder` that holds a `.git`. It needs no git program. */
export function findRepositoryRoot(folder: string): string | undefined {
  for (let current = resolveFolder(folder); ; current = dirname(current)) {
    if (existsSync(join(current, ".git"))) return current;
    if (dirname(current) === current) return undefined;
  }
}

export function notARepository(folder: string): InputError {
  return new InputError(
    "not-a-repository",
    `${folder} is not a git repository, nor inside one. Run from a repository, or review a patch.`,
  );
}
