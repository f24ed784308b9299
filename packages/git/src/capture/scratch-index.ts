import { copyFile, mkdtemp, rm, stat, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Repository } from "../plumbing/open-repository.js";
import { type RunOptions, runGit } from "../plumbing/run-git.js";

/** Runs `use` with an index that it may write to: a copy of `startFrom`, or else an empty one. */
export async function withScratchIndex<T>(
  startFrom: string | undefined,
  use: (indexFile: string) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "codelens-"));
  try {
    const indexFile = join(folder, "index");
    if (startFrom) await copyIndex(startFrom, indexFile);
    return await use(indexFile);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function copyIndex(source: string, target: string): Promise<void> {
  const stats = await stat(source).catch(() => undefined);
  if (!stats) return;
  await copyFile(source, target);
  // Git rereads files as new as the index. A later time on the copy would hide such edits.
  const seconds = Math.floor(stats.mtimeMs / 1000);
  await utimes(target, seconds, seconds);
}

/**
 * Runs `use` with a scratch index that lists `files`, beside the entries of `startFrom` if given.
 * Git then diffs them like any others, and sees a file moved without `git mv` as a rename.
 */
export function withUntrackedInIndex<T>(
  repository: Repository,
  { files, startFrom }: { files: Buffer[]; startFrom?: string },
  run: RunOptions,
  use: (indexFile: string) => Promise<T>,
): Promise<T> {
  return withScratchIndex(startFrom, async (indexFile) => {
    // An entry with no file times always counts as changed, so git reads the work tree for it.
    const entry = Buffer.from(`100644 ${repository.emptyBlob} 0\t`);
    const input = Buffer.concat(files.flatMap((name) => [entry, name, Buffer.of(0)]));
    const config = { ...run.config, "core.ignoreStat": "false" };
    const options = { ...run, config, input, indexFile };
    await runGit(repository, ["update-index", "-z", "--index-info"], options);
    return use(indexFile);
  });
}
