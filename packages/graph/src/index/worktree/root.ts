import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, parse } from "node:path";
import { InputError } from "@codelens/git";
import { findRepositoryRoot } from "@codelens/git/repository";

function isTooWide(folder: string): boolean {
  if (folder === parse(folder).root) return true;
  try {
    return folder === realpathSync.native(homedir());
  } catch {
    return false;
  }
}

/** The repository around `folder`, or else the folder itself. */
export function chooseRoot(folder: string): { root: string; isRepository: boolean } {
  const repository = findRepositoryRoot(folder);
  // A home folder that keeps its settings in git is not the project of all below it.
  if (repository && !isTooWide(repository)) return { root: repository, isRepository: true };
  const root = realpathSync.native(folder);
  if (["HEAD", "objects", "refs"].every((name) => existsSync(join(root, name)))) {
    throw new InputError(
      "usage",
      `${root} is a bare repository, with no files to index. Run in a clone of it.`,
    );
  }
  if (!isTooWide(root)) return { root, isRepository: false };
  throw new InputError(
    "usage",
    `${root} is your home or top folder, and indexing it would read all your files. Run in a project's folder, or name one with -C FOLDER (for codelens-mcp, --cwd FOLDER).`,
  );
}
