import { hash } from "node:crypto";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";

export type Interval = { low: number; high: number };

export const RESAMPLES = 1000;

/**
 * A 95% interval, from the resamples for which `statistic` is defined. Every arm starts from the
 * same seed, and so is resampled over the same items.
 */
export function bootstrap<T>(
  items: T[],
  seed: number,
  statistic: (sample: T[]) => number | undefined,
): Interval {
  const random = mersenne(seed);
  const draw = () => items[uniformInt(random, 0, items.length - 1)] as T;
  const values = Array.from({ length: RESAMPLES }, () => statistic(items.map(draw)) ?? []).flat();
  return { low: percentile(values, 0.025), high: percentile(values, 0.975) };
}

export const percentile = (values: number[], share: number) =>
  [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? 0;

/** A seeded order in which an item's place does not depend on the other items. */
export function shuffled<T>(items: readonly T[], seed: number, keyOf: (item: T) => string): T[] {
  return items
    .map((item) => ({
      item,
      hash: hash("sha256", `${seed} ${keyOf(item)}`, "buffer"),
    }))
    .sort((a, b) => a.hash.compare(b.hash))
    .map(({ item }) => item);
}
