import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";

/** Keeps JSON values under hexadecimal keys. What comes back is validated before use. */
export interface ReplyCache {
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
}

const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;
const OPEN_FILES = 16;

/** A cache in `folder`, safe to share between processes. Entries go after 30 days. */
export function diskCache(folder: string): ReplyCache {
  const limit = pLimit(OPEN_FILES);
  const shardOf = (key: string) => join(folder, key.slice(0, 1));
  const swept = new Set<string>();
  return {
    // A missing, torn or unreadable entry is a miss, and is written again.
    get: (key) =>
      limit(() =>
        readFile(join(shardOf(key), key), "utf8")
          .then(JSON.parse)
          .catch(() => undefined),
      ),
    set: (key, value) =>
      limit(async () => {
        const { default: writeFile } = await import("write-file-atomic");
        const shard = shardOf(key);
        await mkdir(shard, { recursive: true, mode: 0o700 });
        await writeFile(join(shard, key), JSON.stringify(value), { fsync: false, mode: 0o600 });
        if (swept.has(shard)) return;
        swept.add(shard);
        await removeExpired(shard);
      }),
  };
}

async function removeExpired(shard: string): Promise<void> {
  for (const name of await readdir(shard)) {
    const stats = await stat(join(shard, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > MAX_AGE_MS)
      await rm(join(shard, name), { force: true });
  }
}
