import { lstat, readFile, realpath } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import type { FileReader } from "../change/change.js";
import { type Decoder, toContent } from "../change/content.js";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "../change/limits.js";
import { ancestorFolders, isRepositoryPath } from "../paths/repository-paths.js";

const OPEN_FILES = 16;

/**
 * Where a regular file of the work tree lies, or `undefined` if there is none. No symlink is
 * followed, since one could lead outside the root or to a file that must not be sent.
 */
export async function resolveWorktreeFile(
  root: string,
  path: string,
): Promise<{ location: string; size: number } | { unreadable: string } | undefined> {
  if (!isRepositoryPath(path)) return { unreadable: "it is not a path inside the repository" };
  try {
    const location = join(await realpath(root), path);
    const stats = await lstat(location);
    if (stats.isSymbolicLink()) return { unreadable: "it is a symlink" };
    if (!stats.isFile()) return { unreadable: "it is not a regular file" };
    for (const folder of ancestorFolders(path).slice(1)) {
      const parent = await lstat(join(root, folder.slice(0, -1)));
      if (parent.isSymbolicLink()) return { unreadable: "it lies behind a symlink" };
    }
    return { location, size: stats.size };
  } catch (error) {
    return explain(error);
  }
}

/** Reads files from a folder on disk, and nothing outside it. */
export function worktreeReader(root: string): FileReader {
  return decodingWorktreeReader(root, toContent);
}

export function decodingWorktreeReader<T>(root: string, decode: Decoder<T>): FileReader<T> {
  return async (paths, signal) => {
    const contents = new Map<string, ReturnType<Decoder<T>>>();
    await pLimit(OPEN_FILES).map(paths, async (path) => {
      signal?.throwIfAborted();
      const content = await readOne(root, path, decode);
      if (content) contents.set(path, content);
    });
    return contents;
  };
}

async function readOne<T>(root: string, path: string, decode: Decoder<T>) {
  const file = await resolveWorktreeFile(root, path);
  if (!file || "unreadable" in file) return file;
  if (file.size > MAX_FILE_BYTES) return { unreadable: FILE_TOO_LARGE };
  return readFile(file.location).then(decode, explain);
}

function explain(error: unknown): { unreadable: string } | undefined {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") return undefined;
  return { unreadable: `the system refused to read it (${code})` };
}
