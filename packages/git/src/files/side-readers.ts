import { existsSync } from "node:fs";
import { join } from "node:path";
import type { FileReader } from "../change/change.js";
import { type Decoder, toContent } from "../change/content.js";
import { InputError } from "../change/input-error.js";
import { FILE_TOO_LARGE } from "../change/limits.js";
import { isRepositoryPath } from "../paths/repository-paths.js";
import { isEnabled, localConfig } from "../plumbing/config.js";
import { isTakenFromIndex } from "../plumbing/listing.js";
import { memoize } from "../plumbing/memoize.js";
import type { GitObject } from "../plumbing/objects.js";
import { openRepository, type Repository } from "../plumbing/open-repository.js";
import { notFetched } from "../plumbing/partial-clone.js";
import { decodingWorktreeReader, worktreeReader } from "./worktree.js";

/** Reads files from a commit, the index, or the work tree as git sees it. */
export function sideReader<T>(
  repository: Repository,
  side: string | "index" | "worktree",
  decode: Decoder<T>,
): FileReader<T> {
  if (side !== "worktree") return blobReader(repository, side, decode);
  return async (paths, signal) => {
    const index = await repository.listing("index", signal);
    const onDisk = paths.filter((path) => !isTakenFromIndex(index, path));
    const inIndex = paths.filter((path) => isTakenFromIndex(index, path));
    return new Map([
      ...(await decodingWorktreeReader(repository.cwd, decode)(onDisk, signal)),
      ...(await blobReader(repository, "index", decode)(inIndex, signal)),
    ]);
  };
}

function blobReader<T>(repository: Repository, tree: string, decode: Decoder<T>): FileReader<T> {
  return async (requested, signal) => {
    const paths = [...new Set(requested)].filter(isRepositoryPath);
    const list = async () => (await repository.listing(tree, signal)).entries;
    // cat-file takes a name a line, so a path with a line break has to go by its id.
    const entries = tree === "index" || /[\r\n]/.test(paths.join()) ? await list() : undefined;
    const named = paths.filter((path) => !entries || entries.get(path)?.id);
    const names = named.map((path) => entries?.get(path)?.id ?? `${tree}:${path}`);
    const found: [string, ReturnType<Decoder<T>>][] = [];
    const onObject = (object: GitObject, position: number) => {
      found[position] = [named[position] as string, contentOf(object, decode)];
    };
    await repository.readObjects(names, onObject, signal);
    const contents = new Map(found.filter(Boolean));
    // cat-file says "missing" both of a path that is not there and of a blob that it cannot get.
    if (repository.isPartial && contents.size < named.length) {
      const listed = await list();
      const isBlob = (path: string) => /^1[02]/.test(listed.get(path)?.mode ?? "");
      const lacking = named.filter((path) => !contents.has(path) && isBlob(path));
      if (lacking.length > 0) throw notFetched(lacking);
    }
    return contents;
  };
}

function contentOf<T>({ type, bytes }: GitObject, decode: Decoder<T>) {
  if (type !== "blob") return { unreadable: "it is not a regular file" };
  return bytes ? decode(bytes) : { unreadable: FILE_TOO_LARGE };
}

/** Reads files from the disk, and from the index those that a sparse checkout leaves out. */
export function sparseAwareReader(root: string, fromDisk = worktreeReader(root)): FileReader {
  const open = memoize(openSparse);
  return async (paths, signal) => {
    const [contents, sparse] = await Promise.all([fromDisk(paths, signal), open(root, signal)]);
    const absent = paths.filter((path) => !contents.has(path) && sparse?.outside.has(path));
    for (const path of absent) {
      const read = await sparse?.read([path], signal).catch((error: Error) => {
        if (!(error instanceof InputError)) throw error;
        return new Map([[path, { unreadable: "this partial clone could not fetch it" }]]);
      });
      for (const entry of read ?? []) contents.set(...entry);
    }
    return contents;
  };
}

async function openSparse(cwd: string, signal?: AbortSignal) {
  // Most clones never had the patterns, which saves a process. A linked worktree keeps them elsewhere.
  const has = (path: string) => existsSync(join(cwd, ".git", path));
  if (has("HEAD") && !has("info/sparse-checkout")) return undefined;
  // With no such setting, no repository or no git, the disk is all that there is.
  if (!isEnabled(await localConfig(cwd, signal), "core.sparsecheckout")) return undefined;
  const repository = await openRepository("git", cwd, signal).catch(() => undefined);
  if (!repository) return undefined;
  const { skipWorktree } = await repository.listing("index", signal);
  return { outside: skipWorktree, read: blobReader(repository, "index", toContent) };
}
