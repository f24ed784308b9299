import { copyFile, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { withScratchFolder } from "../files/scratch-folder.js";

/** Runs `use` with an index that it may write to: a copy of `startFrom`, or else an empty one. */
export async function withScratchIndex<T>(
  startFrom: string | undefined,
  use: (indexFile: string) => Promise<T>,
): Promise<T> {
  return withScratchFolder(async (folder) => {
    const indexFile = join(folder, "index");
    if (startFrom) await copyIndex(startFrom, indexFile);
    return use(indexFile);
  });
}

async function copyIndex(source: string, target: string): Promise<void> {
  const stats = await stat(source).catch(() => undefined);
  if (!stats) return;
  await copyFile(source, target);
  // Git rereads files as new as the index. A later time on the copy would hide such edits.
  const seconds = Math.floor(stats.mtimeMs / 1000);
  await utimes(target, seconds, seconds);
}
