import { createHash } from "node:crypto";

/** A seeded order in which an item's place does not depend on the other items. */
export function shuffled<T>(items: readonly T[], seed: number, keyOf: (item: T) => string): T[] {
  return items
    .map((item) => ({
      item,
      hash: createHash("sha256")
        .update(`${seed} ${keyOf(item)}`)
        .digest(),
    }))
    .sort((a, b) => a.hash.compare(b.hash))
    .map(({ item }) => item);
}
