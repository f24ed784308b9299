import { bootstrap, type Interval, percentile } from "../statistics/bootstrap.js";

export const MEASURES = ["successRate", "recallAtK", "mrr", "precisionAtK"] as const;

/** For one task, or the mean over several. Each is from 0 to 1. */
export type Score = Record<(typeof MEASURES)[number], number>;

export function scoreAnswer(returned: string[], expected: string[]): Score {
  const isExpected = (path: string) => expected.includes(path);
  const hits = returned.filter(isExpected).length;
  if (hits === 0) return { successRate: 0, recallAtK: 0, mrr: 0, precisionAtK: 0 };
  return {
    successRate: 1,
    recallAtK: hits / expected.length,
    mrr: 1 / (returned.findIndex(isExpected) + 1),
    precisionAtK: hits / returned.length,
  };
}

export interface Metrics extends Score {
  tasks: number;
  confidence95: Record<keyof Score, Interval>;
  medianElapsedMs: number;
  p95ElapsedMs: number;
}

export function metricsOf(outcomes: (Score & { elapsedMs: number[] })[], seed: number): Metrics {
  const eachMeasure = <T>(summarize: (values: number[]) => T) =>
    Object.fromEntries(
      MEASURES.map((measure) => [measure, summarize(outcomes.map((each) => each[measure]))]),
    ) as Record<keyof Score, T>;
  const times = outcomes.flatMap(({ elapsedMs }) => elapsedMs);
  return {
    tasks: outcomes.length,
    ...eachMeasure(mean),
    confidence95: eachMeasure((values) => bootstrap(values, seed, mean)),
    medianElapsedMs: percentile(times, 0.5),
    p95ElapsedMs: percentile(times, 0.95),
  };
}

/** Rounded, so that an error in the last digit of a sum cannot miss a threshold. */
const mean = (values: number[]) =>
  Math.round((values.reduce((sum, value) => sum + value, 0) / values.length) * 1e6) / 1e6;
