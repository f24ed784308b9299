import { resolve } from "node:path";
import { pathBelow } from "../paths/repository-paths.js";
import { requireRepository } from "../plumbing/open-repository.js";
import { askGit } from "../plumbing/run-git.js";

export interface HooksFolder {
  path: string;
  /** Where `core.hooksPath` is set, as git names the scope: `local`, `global`… */
  setBy?: string;
  /** Whether a file there is, or would be, committed with the project. */
  isShared(file: string): Promise<boolean>;
}

/** The folder in which git looks for the hooks of the repository around `folder`. */
export async function findHooksFolder(folder: string): Promise<HooksFolder> {
  const repository = await requireRepository(folder, "a hook");
  // None of these commands runs a hook.
  const options = { config: { "core.hooksPath": undefined }, allowExit: [1] };
  const ask = (...args: string[]) => askGit(repository, args, options);
  const [path, setting, gitFolder] = await Promise.all([
    ask("rev-parse", "--git-path", "hooks"),
    ask("config", "--show-scope", "--get", "core.hooksPath"),
    ask("rev-parse", "--git-common-dir"),
  ]);
  return {
    path: resolve(repository.cwd, path),
    setBy: setting.split("\t")[0] || undefined,
    async isShared(file) {
      const { root } = repository;
      if (!root || !pathBelow(root, file) || pathBelow(resolve(root, gitFolder), file))
        return false;
      return (await ask("check-ignore", "--", file)) === "";
    },
  };
}
