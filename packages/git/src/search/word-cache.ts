import { hash } from "node:crypto";
import type { Cache } from "../change/change.js";

// A snapshot lists the ids of the blobs that were searched. A word's entry names a snapshot, and the
// positions in it of the blobs that hold the word. Blobs never change, so no entry can go stale.
interface WordEntry {
  snapshot: string;
  holders: number[];
}

/** Change it whenever what counts as a hit changes. */
const VERSION = "words 1";

const hashOf = (...parts: unknown[]) => hash("sha256", JSON.stringify([VERSION, ...parts]));

/** Remembers which blobs hold which words. A cache that fails is taken for an empty one. */
export function wordCache(cache: Cache, scope: unknown) {
  const get = (key: string) => cache.get(key).catch(() => undefined);
  const set = (key: string, value: unknown) => cache.set(key, value).catch(() => {});

  async function readSnapshot(key: string): Promise<string[] | undefined> {
    const ids = await get(key);
    return typeof ids === "string" && hashOf(ids) === key ? ids.split(" ") : undefined;
  }

  return {
    /** The blobs that hold each known word, and whether a blob was searched for all of those words. */
    async load(words: readonly string[]) {
      const entries = await Promise.all(words.map((word) => get(hashOf(scope, word))));
      const snapshots = new Map<string, string[] | undefined>();
      const holders = new Map<string, string[]>();
      for (const [position, entry] of entries.entries()) {
        if (!isWordEntry(entry)) continue;
        if (!snapshots.has(entry.snapshot))
          snapshots.set(entry.snapshot, await readSnapshot(entry.snapshot));
        const ids = entry.holders.map((each) => snapshots.get(entry.snapshot)?.[each]);
        if (snapshots.get(entry.snapshot) && ids.every((id) => id !== undefined))
          holders.set(words[position] as string, ids);
      }
      const searched = [...snapshots.values()].flatMap((ids) => (ids ? [new Set(ids)] : []));
      return { holders, covers: (id: string) => searched.every((ids) => ids.has(id)) };
    },

    /** `searched` gives the blob id of each path that was searched. */
    async save(searched: Map<string, string>, holders: Map<string, Set<string>>): Promise<void> {
      const positions = new Map(Array.from(searched.keys(), (path, position) => [path, position]));
      const ids = [...searched.values()].join(" ");
      const snapshot = hashOf(ids);
      await set(snapshot, ids);
      for (const [word, held] of holders) {
        const entry = { snapshot, holders: [...held].flatMap((path) => positions.get(path) ?? []) };
        await set(hashOf(scope, word), entry);
      }
    },
  };
}

function isWordEntry(value: unknown): value is WordEntry {
  const { snapshot, holders } = (value ?? {}) as Partial<WordEntry>;
  return (
    /^[0-9a-f]{64}$/.test(String(snapshot)) &&
    Array.isArray(holders) &&
    holders.every(Number.isInteger)
  );
}
