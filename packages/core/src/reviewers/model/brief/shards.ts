import { InputError } from "@codelens/git";
import type { Shard } from "../../../input/shard.js";
import { type Bundle, baseTokens } from "./bundles.js";

/**
 * Deals whole bundles to the shards, the largest first. It looks at the change alone, and at no
 * cache, so every shard comes to the same answer. A file's bundles stay together.
 */
export function assignShards(all: Bundle[], { index, count }: Shard) {
  if (!(Number.isInteger(index) && Number.isInteger(count) && index >= 1 && index <= count)) {
    throw new InputError("usage", "A shard's index must be a whole number from 1 to its count.");
  }
  const groupOfFile = new Map<string, Bundle[]>();
  for (const bundle of all) {
    const joined = new Set(bundle.map(({ path }) => groupOfFile.get(path) ?? []));
    const group = [...[...joined].flat(), bundle];
    for (const { path } of group.flat()) groupOfFile.set(path, group);
  }
  const loads = Array.from({ length: count }, () => 0);
  const owners = new Map<string, number>();
  const bundles: Bundle[] = [];
  for (const group of [...new Set(groupOfFile.values())].sort(
    (a, b) => baseTokens(b) - baseTokens(a),
  )) {
    const lightest = loads.indexOf(Math.min(...loads));
    loads[lightest] = (loads[lightest] ?? 0) + baseTokens(group);
    for (const { path } of group.flat()) owners.set(path, lightest + 1);
    if (lightest + 1 === index) bundles.push(...group);
  }
  return { owners, bundles };
}
