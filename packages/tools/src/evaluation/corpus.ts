import { lstat, mkdtemp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { count } from "@codelens/core";
import { isPrivateFile } from "@codelens/core/analyses";
import { type CodeIndex, openIndex } from "@codelens/graph/indexed";
import type { Run } from "./options.js";

/** Some files of a folder, and their index. */
export interface Corpus {
  index: CodeIndex;
  files: string[];
  indexMs: number;
}

const MAX_FILE_BYTES = 5 * 1024 * 1024;
const SNIFFED_BYTES = 8000;

/** Indexes from nothing, since what an older index holds would change the weights of words. */
export async function withCorpus<T>(
  { root, scratch, signal, onProgress, warnings }: Run,
  only: ReadonlySet<string> | undefined,
  work: (corpus: Corpus) => Promise<T>,
): Promise<T> {
  const offered = new Set<string>();
  const index = openIndex(root, {
    home: await mkdtemp(join(scratch, "index-")),
    exclude(path) {
      if (isPrivateFile(path) || (only && !only.has(path))) return true;
      offered.add(path);
      return false;
    },
  });
  try {
    onProgress?.(`Indexing ${only ? count(only.size, "file") : root}`);
    const started = performance.now();
    await index.refresh({ signal });
    const indexMs = Math.round(performance.now() - started);
    warnings.push(...index.takeWarnings());
    const files: string[] = [];
    for (const path of [...offered].sort()) {
      signal?.throwIfAborted();
      if (only || (await isTextFile(join(root, path)))) files.push(path);
    }
    return await work({ index, files, indexMs });
  } finally {
    await index.close();
  }
}

/** The index is offered links, binaries and huge files too, and reads none of them. */
async function isTextFile(location: string): Promise<boolean> {
  try {
    const stats = await lstat(location);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return false;
    return !(await readFile(location)).subarray(0, SNIFFED_BYTES).includes(0);
  } catch {
    return false;
  }
}
