import type { FileReader } from "../change.js";
import type { Decoder } from "../files/content.js";
import { isRepositoryPath } from "../files/paths.js";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "../limits.js";
import { listBlobs, notFetched } from "./partial-clone.js";
import type { Repository } from "./repository.js";
import { type GitProgram, runGit, streamGit } from "./run-git.js";

interface GitObject {
  id: string;
  type: string;
  /** Absent when the object is over the size limit. */
  bytes?: Buffer;
}

/** Yields, from one process, the object for each name in turn, or `undefined` where there is none. */
export async function* readObjects(
  git: GitProgram,
  names: string[],
  signal?: AbortSignal,
): AsyncGenerator<GitObject | undefined> {
  if (names.length === 0) return;
  const input = `${names.join("\n")}\n`;
  let header: Buffer = Buffer.alloc(0);
  let open: { id: string; type: string; left: number; parts?: Buffer[] } | undefined;
  for await (let chunk of streamGit(git, ["cat-file", "--batch"], { input, signal })) {
    while (chunk.length > 0) {
      if (open) {
        const part = chunk.subarray(0, open.left);
        chunk = chunk.subarray(part.length);
        open.parts?.push(part);
        open.left -= part.length;
        if (open.left > 0) break;
        const bytes = open.parts && Buffer.concat(open.parts).subarray(0, -1);
        yield { id: open.id, type: open.type, bytes };
        open = undefined;
        continue;
      }
      const end = chunk.indexOf("\n");
      header = Buffer.concat([header, end < 0 ? chunk : chunk.subarray(0, end)]);
      if (end < 0) break;
      chunk = chunk.subarray(end + 1);
      const [, id, type, size] = /^([0-9a-f]+) ([a-z]+) (\d+)$/.exec(header.toString()) ?? [];
      header = Buffer.alloc(0);
      if (!id || !type) yield undefined;
      // A newline follows each object.
      else open = { id, type, left: Number(size) + 1, parts: fits(Number(size)) ? [] : undefined };
    }
  }
}

const fits = (size: number) => size <= MAX_FILE_BYTES;

/** Reads files from a commit or tree, or from the index. */
export function objectReader<T>(
  git: Repository,
  tree: string | "index",
  decode: Decoder<T>,
): FileReader<T> {
  let blobs: Map<string, string> | undefined;
  return async (requested, signal) => {
    const paths = requested.filter(isRepositoryPath);
    const ids = await findUnnameable(git, tree, paths, signal);
    const prefix = tree === "index" ? ":0:" : `${tree}:`;
    const named = paths.filter((path) => !breaksLine(path) || ids.has(path));
    const names = named.map((path) => ids.get(path) ?? prefix + path);
    const contents = new Map<string, ReturnType<Decoder<T>>>();
    let position = 0;
    for await (const object of readObjects(git, names, signal)) {
      const path = named[position++];
      if (object && path) contents.set(path, contentOf(object, decode));
    }
    // cat-file says "missing" both of a path that is not there and of a blob that it cannot get.
    if (git.isPartial && contents.size < paths.length) {
      blobs ??= await listBlobs(git, tree, signal);
      const lacking = paths.filter((path) => !contents.has(path) && blobs?.has(path));
      if (lacking.length > 0) throw notFetched(lacking);
    }
    return contents;
  };
}

function contentOf<T>({ type, bytes }: GitObject, decode: Decoder<T>) {
  if (type !== "blob") return { unreadable: "it is not a regular file" };
  return bytes ? decode(bytes) : { unreadable: FILE_TOO_LARGE };
}

const breaksLine = (path: string) => /[\r\n]/.test(path);

/** cat-file takes a name a line, so a path with a line break is asked for by its blob id. */
async function findUnnameable(git: GitProgram, tree: string, all: string[], signal?: AbortSignal) {
  const ids = new Map<string, string>();
  const pathspecs = all.filter(breaksLine).map((path) => `:(literal)${path}`);
  if (pathspecs.length === 0) return ids;
  const list = tree === "index" ? ["ls-files", "-z", "--stage"] : ["ls-tree", "-z", tree];
  const output = await runGit(git, [...list, "--", ...pathspecs], { signal });
  for (const [, id, path] of output.toString().matchAll(/ ([0-9a-f]{40,})[ 0]*\t([^\0]+)\0/g)) {
    if (id && path) ids.set(path, id);
  }
  return ids;
}
