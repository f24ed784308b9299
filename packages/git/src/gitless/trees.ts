import git, { type TreeEntry } from "isomorphic-git";
import type { FileReader } from "../change/change.js";
import type { Decoder } from "../change/content.js";
import { isRepositoryPath } from "../paths/repository-paths.js";
import { orMissing, type Store } from "./store.js";

/** One side of a changed file. */
export interface Version {
  path: string;
  mode: string;
  oid: string;
}

export interface VersionPair {
  before?: Version;
  after?: Version;
}

/** Yields the files that differ between two trees, without entering folders that are equal. */
export async function* compareTrees(
  store: Store,
  oldTree: string | undefined,
  newTree: string | undefined,
  folder = "",
): AsyncGenerator<VersionPair> {
  if (oldTree === newTree) return;
  const [before, after] = await Promise.all([list(store, oldTree), list(store, newTree)]);
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const path = folder + name;
    const from = before.get(name);
    const to = after.get(name);
    if (from?.oid === to?.oid && from?.mode === to?.mode) continue;
    yield* compareTrees(store, subtree(from), subtree(to), `${path}/`);
    const pair = { before: version(from, path), after: version(to, path) };
    if (pair.before || pair.after) yield pair;
  }
}

async function list(store: Store, oid: string | undefined): Promise<Map<string, TreeEntry>> {
  const entries = oid ? (await git.readTree({ ...store, oid })).tree : [];
  return new Map(entries.map((entry) => [entry.path, entry]));
}

const subtree = (entry?: TreeEntry) => (entry?.type === "tree" ? entry.oid : undefined);

function version(entry: TreeEntry | undefined, path: string): Version | undefined {
  return entry && entry.type !== "tree" ? { path, mode: entry.mode, oid: entry.oid } : undefined;
}

/** The bytes that git would diff. For a submodule, that is a line naming its commit. */
export async function readVersion(store: Store, { mode, oid }: Version): Promise<Buffer> {
  if (mode === "160000") return Buffer.from(`Subproject commit ${oid}\n`);
  return Buffer.from((await git.readBlob({ ...store, oid })).blob);
}

export function commitReader<T>(
  store: Store,
  oid: string | undefined,
  decode: Decoder<T>,
): FileReader<T> {
  return async (paths, signal) => {
    const contents = new Map<string, ReturnType<Decoder<T>>>();
    if (!oid) return contents;
    for (const filepath of paths.filter(isRepositoryPath)) {
      signal?.throwIfAborted();
      const found = await git.readBlob({ ...store, oid, filepath }).catch(orMissing);
      if (found) contents.set(filepath, decode(Buffer.from(found.blob)));
    }
    return contents;
  };
}
