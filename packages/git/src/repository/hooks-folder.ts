import { relative, resolve } from "node:path";
import { resolveFolder } from "../plumbing/find-root.js";
import { requireRepository } from "../plumbing/open-repository.js";
import { runGit } from "../plumbing/run-git.js";

export interface HooksFolder {
  path: string;
  /** Where `core.hooksPath` is set, as git names the scope: `local`, `global`… */
  setBy?: string;
  /** Whether a file there is, or would be, committed with the project. */
  isShared(file: string): Promise<boolean>;
}

/** The folder in which git looks for the hooks of the repository around `folder`. */
export async function findHooksFolder(folder: string): Promise<HooksFolder> {
  const repository = await requireRepository(resolveFolder(folder), "a hook");
  // None of these commands runs a hook.
  const ask = async (...args: string[]) =>
    String(
      await runGit(repository, args, { config: { "core.hooksPath": undefined }, allowExit: [1] }),
    ).replace(/\n$/, "");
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
      if (!root || !isInside(root, file) || isInside(resolve(root, gitFolder), file)) return false;
      return (await ask("check-ignore", "--", file)) === "";
    },
  };
}

// On Windows, `relative` gives an absolute path for a file on another drive.
const isInside = (folder: string, file: string) =>
  !/^(\.\.([\\/]|$)|[a-z]:|\\\\)/i.test(relative(folder, file));
