import { copyFile, mkdtemp, rm, stat, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Repository } from "./repository.js";
import { type RunOptions, runGit } from "./run-git.js";

/** Untracked files, and untracked repositories, which git lists as folders and does not enter. */
export async function listUntracked(repository: Repository, pathspecs: string[], run: RunOptions) {
  const args = ["ls-files", "-z", "--others", "--exclude-standard", "--", ...pathspecs];
  // latin1 keeps every byte of a name that is not UTF-8.
  const names = (await runGit(repository, args, run)).toString("latin1").split("\0").slice(0, -1);
  const bytes = (name: string) => Buffer.from(name, "latin1");
  return {
    files: names.filter((name) => !name.endsWith("/")).map(bytes),
    repositories: names
      .filter((name) => name.endsWith("/"))
      .map((name) => bytes(name.slice(0, -1)).toString()),
  };
}

/**
 * Runs `use` with a scratch index that lists `files`, beside the entries of `startFrom` if given.
 * Git then diffs them like any others, and sees a file moved without `git mv` as a rename.
 */
export async function withUntrackedInIndex<T>(
  repository: Repository,
  { files, startFrom }: { files: Buffer[]; startFrom?: string },
  run: RunOptions,
  use: (indexFile: string) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "codelens-"));
  try {
    const indexFile = join(folder, "index");
    if (startFrom) await copyIndex(startFrom, indexFile);
    // An entry with no file times always counts as changed, so git reads the work tree for it.
    const entry = Buffer.from(`100644 ${repository.emptyBlob} 0\t`);
    const input = Buffer.concat(files.flatMap((name) => [entry, name, Buffer.of(0)]));
    const config = { ...run.config, "core.ignoreStat": "false" };
    const options = { ...run, config, input, indexFile };
    await runGit(repository, ["update-index", "-z", "--index-info"], options);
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
