import { copyFile, mkdtemp, rm, stat, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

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
