// Synchronous calls: for source files they cost a fraction of a trip through the thread pool.
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { FileContent, FileReader } from "../change/change.js";
import { type Decoder, toContent } from "../change/content.js";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "../change/limits.js";
import { ancestorFolders, isRepositoryPath } from "../paths/repository-paths.js";

/** Between so many files, other work gets its turn. */
const FILES_AT_ONCE = 100;
const REFUSED = "the system refused to read it";

/**
 * Where a regular file of the work tree lies, or `undefined` if there is none. No symlink is
 * followed, since one could lead outside the root or to a file that must not be sent.
 */
export function resolveWorktreeFile(
  root: string,
  path: string,
  realFolders = new Set<string>(),
): { location: string; size: number } | { unreadable: string } | undefined {
  if (!isRepositoryPath(path)) return { unreadable: "it is not a path inside the repository" };
  try {
    const location = join(root, path);
    const stats = lstatSync(location);
    if (stats.isSymbolicLink()) return { unreadable: "it is a symlink" };
    if (!stats.isFile()) return { unreadable: "it is not a regular file" };
    for (const folder of ancestorFolders(path).slice(1)) {
      if (realFolders.has(folder)) continue;
      const parent = lstatSync(join(root, folder.slice(0, -1)));
      if (parent.isSymbolicLink()) return { unreadable: "it lies behind a symlink" };
      realFolders.add(folder);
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
    const realFolders = new Set<string>();
    for (const [position, path] of paths.entries()) {
      if ((position + 1) % FILES_AT_ONCE === 0) await setImmediate();
      signal?.throwIfAborted();
      const content = readOne(resolveWorktreeFile(root, path, realFolders), decode);
      if (content) contents.set(path, content);
    }
    return contents;
  };
}

function readOne<T>(file: ReturnType<typeof resolveWorktreeFile>, decode: Decoder<T>) {
  if (!file || "unreadable" in file) return file;
  if (file.size > MAX_FILE_BYTES) return { unreadable: FILE_TOO_LARGE };
  try {
    return decode(readFileSync(file.location));
  } catch (error) {
    return explain(error);
  }
}

function explain(error: unknown): { unreadable: string } | undefined {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") return undefined;
  return { unreadable: `${REFUSED} (${code})` };
}

/** Whether a file is there and could not be read, as opposed to holding no text. */
export const wasRefused = (content: FileContent) =>
  "unreadable" in content && content.unreadable.startsWith(REFUSED);
