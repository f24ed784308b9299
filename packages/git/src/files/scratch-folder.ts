import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Runs `use` with the real path of a new temporary folder, and then deletes that. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "codelens-")));
  return use(folder).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
}
