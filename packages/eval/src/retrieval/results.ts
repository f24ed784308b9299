import type { FreshnessCheck } from "./freshness.js";
import type { EvaluationOptions, Run } from "./options.js";
import type { Metrics, Score } from "./scores.js";
import type { TaskType } from "./task.js";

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
