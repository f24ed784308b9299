/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function append<K, T>(groups: Map<K, T[]>, key: K, item: T): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}

/** The first item with each key, in order. The default key is its JSON. */
export function uniqueBy<T>(items: readonly T[], keyOf: (item: T) => unknown = JSON.stringify) {
  return Array.from(groupBy(items, keyOf).values(), ([first]) => first as T);
}

/** The first of each list, then the second of each, and so on, without repeats. */
export function takeInTurn<T>(lists: T[][]): T[] {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item))];
}

/** Binary search: how many items pass `test`, where all that pass come before all that fail. */
export function partitionPoint<T>(items: readonly T[], test: (item: T, at: number) => boolean) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T, middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The lengths of the common prefix, and of the common suffix of what is left. */
export function commonEnds(a: string | readonly string[], b: string | readonly string[]) {
  const shortest = Math.min(a.length, b.length);
  let head = 0;
  while (head < shortest && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return { head, tail };
}

/** Orders strings by code unit, the same in every locale. */
export const compareText = (a: string, b: string) => Number(a > b) - Number(a < b);
