import { InputError } from "@codelens/git";

/** One of several runs that share a change. `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** The index of the shard that each file belongs to. */
export type Owners = ReadonlyMap<string, number>;

/** What no model reads belongs to the first shard. */
export const ownerOf = (owners: Owners | undefined, path = "") => owners?.get(path) ?? 1;

/** The most jobs that a GitHub matrix can hold. */
const MAX_SHARDS = 256;

/** Reads `2/4`. */
export function parseShard(text: string): Shard {
  const [index = 0, count = 0] =
    /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw InputError.usage(
    `"${text}" is not a shard. Use i/n, such as 2/4, with i from 1 and n up to ${MAX_SHARDS}.`,
  );
}

/** Ends the description of a shard's change. */
export const shardScope = ({ index, count }: Shard) => `, only shard ${index}/${count}`;
