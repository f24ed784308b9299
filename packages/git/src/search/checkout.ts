import { join } from "node:path";
import { InputError } from "../change/input-error.js";
import { convertedFiles } from "../files/conversions.js";
import { pathsOf } from "../paths/repository-paths.js";
import { statsOf } from "../paths/scope.js";
import { withoutPrograms } from "../plumbing/config.js";
import { isTakenFromIndex } from "../plumbing/listing.js";
import type { Repository } from "../plumbing/open-repository.js";
import { runGit } from "../plumbing/run-git.js";
import { canName, type Source } from "./grep.js";

/** A file to search. */
export interface Target {
  path: string;
  source: Source;
  /** The blob that has its content, where that is known. */
  id?: string;
  /** It is read and searched here. Git cannot search one with a `working-tree-encoding` on disk. */
  isDecoded?: boolean;
}

/** Below this, learning which files are clean costs more than inflating their blobs. */
const MIN_BYTES_FROM_DISK = 8 * 1024 * 1024;
const SAMPLES = 32;

/** Gives the blob id of each file on disk that git, as of now, holds to be unchanged from the index. */
export async function cleanBlobIds(repository: Repository, signal?: AbortSignal) {
  const config = withoutPrograms(await repository.config(signal));
  const index = await repository.listing("index", signal);
  // Git only warns of a file that it cannot stat.
  let warnings = "";
  const onStderr = (text: string) => (warnings = text);
  const args = ["diff-files", "--name-only", "-z", "--ignore-submodules"];
  const output = await runGit(repository, args, { config, onStderr, signal });
  const modified = new Set(output.toString().split("\0"));
  const isReliable = warnings === "" && index.isCurrent();
  return (path: string) =>
    isReliable && !modified.has(path) && !isTakenFromIndex(index, path)
      ? index.entries.get(path)?.id
      : undefined;
}

/** Those of some blobs that are quicker to search in their checked-out copies. */
export async function checkedOutCopies(
  repository: Repository,
  blobs: Target[],
  signal?: AbortSignal,
): Promise<Set<Target>> {
  const { root, isPartial } = repository;
  if (!root || isPartial || estimateBytes(root, blobs) < MIN_BYTES_FROM_DISK) return new Set();
  try {
    const [idOf, converted] = await Promise.all([
      cleanBlobIds(repository, signal),
      convertedFiles(repository, pathsOf(blobs), signal),
    ]);
    const copies = new Set(
      blobs.filter(({ path, id }) => id && idOf(path) === id && !converted.has(path)),
    );
    return canName(pathsOf(blobs.filter((blob) => !copies.has(blob)))) ? copies : new Set();
  } catch (error) {
    // A damaged index is no reason to fail the search of a commit.
    if (error instanceof InputError) return new Set();
    throw error;
  }
}

function estimateBytes(root: string, files: Target[]): number {
  const step = Math.ceil(files.length / SAMPLES);
  const sample = files.filter((_, position) => position % step === 0);
  return step * sample.reduce((sum, { path }) => sum + (statsOf(join(root, path))?.size ?? 0), 0);
}
