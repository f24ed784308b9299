import fs from "node:fs";
import { join } from "node:path";
import git from "isomorphic-git";
import { InputError } from "../change/input-error.js";
import { findRepositoryRoot, gitFolderOf, notARepository } from "../plumbing/find-root.js";

/** The arguments that every isomorphic-git call takes. */
export interface Store {
  fs: typeof fs;
  gitdir: string;
  cache: object;
}

export function needsGit(reason: string): InputError {
  return new InputError(
    "git-missing",
    `git is not installed, and without it ${reason}. Install git, or review a patch.`,
  );
}

/** Opens the repository around `cwd`, unless it is in a state that isomorphic-git misreads. */
export async function openStore(cwd: string): Promise<{ store: Store; root?: string }> {
  const bare = ["HEAD", "objects", "refs"].every((name) => fs.existsSync(join(cwd, name)));
  const root = bare ? undefined : findRepositoryRoot(cwd);
  if (!bare && !root) throw notARepository(cwd);
  const store = { fs, gitdir: root ? await gitFolderOf(root) : cwd, cache: {} };
  const state = await unsupportedState(store);
  if (state) throw needsGit(`${state} cannot be read correctly`);
  return { store, root };
}

async function unsupportedState(store: Store): Promise<string | undefined> {
  const has = (path: string) => fs.existsSync(join(store.gitdir, path));
  if (has("commondir")) return "a linked worktree";
  if (has("reftable")) return "a repository that keeps its refs in a reftable";
  if (has("objects/info/alternates")) return "a clone that borrows objects (alternates)";
  if (has("info/grafts")) return "a history with grafts";
  const setting = (path: string) => git.getConfig({ ...store, path });
  if ((await setting("extensions.objectformat")) === "sha256") return "a SHA-256 repository";
  const packs = has("objects/pack") ? fs.readdirSync(join(store.gitdir, "objects/pack")) : [];
  if (packs.some((name) => name.endsWith(".promisor"))) return "a partial clone";
  const replaced = await git.listRefs({ ...store, filepath: "refs/replace" });
  return replaced.length > 0 ? "a history with replaced objects" : undefined;
}

/** Turns "there is no such object or ref" into `undefined`. */
export function orMissing(error: unknown): undefined {
  const { code } = error as { code?: string };
  if (["NotFoundError", "AmbiguousError", "ObjectTypeError"].includes(code ?? "")) return undefined;
  throw error;
}
