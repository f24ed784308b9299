// Synchronous calls: for small files they cost a fraction of a trip through the thread pool.
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { Cache } from "@codelens/git";

export type ReplyCache = Cache;

const HOUR_MS = 60 * 60 * 1000;
const DAY_MS = 24 * HOUR_MS;
const MAX_AGE_MS = 30 * DAY_MS;
const DEFAULT_MAX_BYTES = 256 * 1024 * 1024;
/** One for each first digit of a key. Each has an equal share of the space, and is pruned alone. */
const SHARDS = 16;
/** Sizes count in whole blocks, which is what a small file takes on disk. */
const BLOCK_BYTES = 4096;
/** Pruning leaves this much of a shard free, and runs again when as much has been written. */
const HEADROOM = 0.25;
/** In each shard: the time of its last pruning, then a dot for each block written since. */
const JOURNAL = "journal";

const blocksOf = (bytes: number) => Math.ceil(bytes / BLOCK_BYTES);

/**
 * A cache in `folder`, safe to share between processes. Entries go after 30 days, and the least
 * recently used go sooner to stay within `maxBytes`. `set` rejects if it cannot write.
 */
export function diskCache(folder: string, options: { maxBytes?: number } = {}): Cache {
  const shardBlocks = (options.maxBytes ?? DEFAULT_MAX_BYTES) / SHARDS / BLOCK_BYTES;
  const keptBlocks = shardBlocks * (1 - HEADROOM);
  const shardOf = (key: string) => join(folder, key.slice(0, 1));
  return {
    async get(key) {
      const file = join(shardOf(key), key);
      let value: unknown;
      try {
        const stats = statSync(file, { throwIfNoEntry: false });
        if (!stats) return undefined;
        value = JSON.parse(readFileSync(file, "utf8"));
        // Many file systems do not keep access times by themselves.
        if (Date.now() - stats.atimeMs > HOUR_MS) utimesSync(file, new Date(), stats.mtime);
      } catch {
        // A torn or unreadable entry is a miss, and a read-only one is still a hit.
      }
      return value;
    },
    async set(key, value) {
      const shard = shardOf(key);
      const bytes = Buffer.from(JSON.stringify(value));
      const blocks = blocksOf(bytes.length);
      if (blocks > keptBlocks) return rmSync(join(shard, key), { force: true });
      mkdirSync(shard, { recursive: true, mode: 0o700 });
      writeAtomically(join(shard, key), bytes);

      const journal = join(shard, JOURNAL);
      appendFileSync(journal, ".".repeat(blocks), { mode: 0o600 });
      const [prunedAt = "", written = ""] = readFileSync(journal, "latin1").split("\n");
      const isRecent = Math.abs(Date.now() - Number(prunedAt)) < DAY_MS;
      if (isRecent && written.length <= shardBlocks * HEADROOM) return;
      writeFileSync(journal, `${Date.now()}\n`);
      prune(shard, keptBlocks);
    },
  };
}

function writeAtomically(file: string, bytes: Buffer): void {
  const temporary = `${file}.${process.pid}.${Math.random().toString(36).slice(2)}`;
  try {
    writeFileSync(temporary, bytes, { mode: 0o600 });
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

function prune(shard: string, maxBlocks: number): void {
  const entries = readdirSync(shard).flatMap((name) => {
    const file = join(shard, name);
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && name !== JOURNAL ? [{ file, stats }] : [];
  });
  let blocks = 0;
  for (const { file, stats } of entries.sort((a, b) => b.stats.atimeMs - a.stats.atimeMs)) {
    const isExpired = Date.now() - stats.mtimeMs > MAX_AGE_MS;
    if (!isExpired) blocks += blocksOf(stats.size);
    try {
      if (isExpired || blocks > maxBlocks) rmSync(file, { force: true });
    } catch {
      // Windows refuses while another process reads it. The next pruning removes it.
    }
  }
}
