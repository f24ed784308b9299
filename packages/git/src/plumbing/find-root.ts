import { existsSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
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
export const findRepositoryRoot = (folder: string) => repositoryFinder()(resolveFolder(folder));

/** Gives the repository that holds a folder, if any. It remembers the folders that it saw. */
export function repositoryFinder(): (folder: string) => string | undefined {
  const known = new Map<string, string | undefined>();
  return function repositoryAt(folder): string | undefined {
    if (!known.has(folder)) {
      const isTop = existsSync(join(folder, ".git"));
      const parent = dirname(folder);
      known.set(folder, isTop ? folder : parent === folder ? undefined : repositoryAt(parent));
    }
    return known.get(folder);
  };
}

/** In a submodule or a linked work tree, `.git` is a file that names the real folder. */
export async function gitFolderOf(root: string): Promise<string> {
  const pointer = await readFile(join(root, ".git"), "utf8").catch(() => "");
  return resolve(root, /^gitdir: (.+)/.exec(pointer)?.[1]?.trim() ?? ".git");
}

export function notARepository(folder: string): InputError {
  return new InputError(
    "not-a-repository",
    `${folder} is not a git repository, nor inside one. Run from a repository, or review a patch.`,
  );
}
