import { bootstrap, type Interval, percentile } from "../statistics/sampling.js";
import type { FreshnessCheck } from "./freshness.js";
import type { EvaluationOptions, Run } from "./options.js";
import type { TaskType } from "./task.js";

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

type RetrievalArm = "full" | "lexical" | "fts" | "rg" | "rg-ranked";

export interface Outcome extends Score {
  taskId: string;
  type: TaskType;
  contributesToThresholds: boolean;
  returnedPaths: string[];
  /** One for each repeat. */
  elapsedMs: number[];
}

export interface ArmResult extends Metrics {
  byType: Partial<Record<TaskType, Metrics>>;
  /** Over the tasks that count toward the thresholds, if any do. */
  thresholdTasks?: Metrics;
  outcomes: Outcome[];
}

export interface ScaleResult {
  scale: number | "all";
  files: number;
  indexMs: number;
  retrieval: Partial<Record<RetrievalArm, ArmResult>>;
  graph: ArmResult | null;
}

export interface Results {
  version: 2;
  methodology: {
    groundTruth: "independent" | "self-evaluation";
    source?: string;
    notes: Record<string, string>;
  };
  repository: { root: string; branch: string | null; head: string | null; files: number };
  options: EvaluationOptions;
  startedAt: string;
  completedAt: string;
  durationMs: number;
  pass: boolean;
  thresholdFailures: string[];
  skipped: Run["skipped"];
  warnings: string[];
  scales: ScaleResult[];
  freshness: { pass: boolean; files: number; checks: FreshnessCheck[] } | null;
  artifacts: Record<"directory" | "report" | "tasks" | "results", string>;
}

/** A sentence for each threshold missed and each freshness check failed. */
export function thresholdFailures(
  { scales, freshness }: Pick<Results, "scales" | "freshness">,
  thresholds: EvaluationOptions["thresholds"],
): string[] {
  const missed = scales.flatMap(({ scale, retrieval, graph }) => {
    const full = retrieval.full?.thresholdTasks;
    const gates = [
      ["recall", full?.recallAtK, thresholds.minRecall],
      ["MRR", full?.mrr, thresholds.minMrr],
      ["success", full?.successRate, thresholds.minSuccess],
      ["graph precision", graph?.thresholdTasks?.precisionAtK, thresholds.minGraphPrecision],
    ] as const;
    return gates
      .filter(([, value, least]) => value !== undefined && value < least)
      .map(([name, value, least]) => `Scale ${scale}: ${name} ${value} is below ${least}.`);
  });
  const stale = (freshness?.checks ?? []).filter(({ pass }) => !pass);
  return [...missed, ...stale.map(({ name }) => `Freshness: the next query missed the ${name}.`)];
}
