import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";
import { MEASURES, type Score } from "./score.js";

type Interval = { low: number; high: number };

export interface Metrics extends Score {
  tasks: number;
  confidence95: Record<keyof Score, Interval>;
  medianElapsedMs: number;
  p95ElapsedMs: number;
}

export const RESAMPLES = 1000;

export function metricsOf(outcomes: (Score & { elapsedMs: number[] })[], seed: number): Metrics {
  const eachMeasure = <T>(summarize: (values: number[]) => T) =>
    Object.fromEntries(
      MEASURES.map((measure) => [measure, summarize(outcomes.map((each) => each[measure]))]),
    ) as Record<keyof Score, T>;
  const times = outcomes.flatMap(({ elapsedMs }) => elapsedMs);
  return {
    tasks: outcomes.length,
    ...eachMeasure(mean),
    confidence95: eachMeasure((values) => bootstrap(values, seed)),
    medianElapsedMs: percentile(times, 0.5),
    p95ElapsedMs: percentile(times, 0.95),
  };
}

/** Every arm starts from the same seed, and so is resampled over the same tasks. */
function bootstrap(values: number[], seed: number): Interval {
  const random = mersenne(seed);
  const draw = () => values[uniformInt(random, 0, values.length - 1)] ?? 0;
  const means = Array.from({ length: RESAMPLES }, () => mean(values.map(draw)));
  return { low: percentile(means, 0.025), high: percentile(means, 0.975) };
}

/** Rounded, so that an error in the last digit of a sum cannot miss a threshold. */
const mean = (values: number[]) =>
  Math.round((values.reduce((sum, value) => sum + value, 0) / values.length) * 1e6) / 1e6;

const percentile = (values: number[], share: number) =>
  [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? 0;
