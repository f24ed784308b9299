import type { EvaluationOptions } from "./options.js";
import type { Results } from "./results.js";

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
