import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { redactWholeFile } from "@codelens/core/secrets";
import { count } from "@codelens/findings";
import { isRegistrySettings } from "@codelens/git/paths";
import { type CodeIndex, openIndex } from "@codelens/graph/indexed";
import type { Run } from "./options.js";

/** Some files of a folder, and their index. */
export interface Corpus {
  index: CodeIndex;
  files: string[];
  indexMs: number;
}

/** Indexes from nothing, since what an older index holds would change the weights of words. */
export async function withCorpus<T>(
  { root, scratch, signal, onProgress, warnings }: Run,
  only: ReadonlySet<string> | undefined,
  work: (corpus: Corpus) => Promise<T>,
): Promise<T> {
  const index = openIndex(root, {
    home: await mkdtemp(join(scratch, "index-")),
    exclude: (path) => isRegistrySettings(path) || (only !== undefined && !only.has(path)),
    redact: redactWholeFile,
  });
  try {
    onProgress?.(`Indexing ${only ? count(only.size, "file") : root}`);
    const started = performance.now();
    await index.refresh({ signal });
    const indexMs = Math.round(performance.now() - started);
    warnings.push(...index.takeWarnings());
    const files = (await index.files({ signal })).paths.sort();
    return await work({ index, files, indexMs });
  } finally {
    await index.close();
  }
}
