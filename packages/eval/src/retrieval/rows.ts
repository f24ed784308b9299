import type { Results, ScaleResult } from "./results.js";
import type { Metrics } from "./scores.js";
import { MEASURES, type Score } from "./score.js";
import { TASK_TYPES } from "./task.js";

/** A scale's table, headings first. The arms of one task type are next to each other. */
export function scoreRows(
  { retrieval, graph }: ScaleResult,
  show: (metrics: Metrics, measure: keyof Score) => string,
): string[][] {
  const rows = [
    ["Type", "Arm", "Tasks", "Success", "Recall", "MRR", "Precision", "Median ms", "p95 ms"],
  ];
  for (const suite of [retrieval, { graph }]) {
    for (const type of ["overall", ...TASK_TYPES] as const) {
      for (const [arm, result] of Object.entries(suite)) {
        const metrics = type === "overall" ? result : result?.byType[type];
        // With one type of task, the overall row would be the same.
        if (
          !metrics ||
          (type === "overall" &&
            TASK_TYPES.some((each) => result?.byType[each]?.tasks === metrics.tasks))
        )
          continue;
        const times = [metrics.medianElapsedMs, metrics.p95ElapsedMs].map((ms) => ms.toFixed(1));
        const scores = MEASURES.map((measure) => show(metrics, measure));
        rows.push([type, arm, String(metrics.tasks), ...scores, ...times]);
      }
    }
  }
  return rows;
}

export function verdictOf({ pass, methodology }: Results): string {
  const labels =
    methodology.groundTruth === "independent"
      ? "The task file says that its ground truth is independent."
      : "This is a self-evaluation: the tasks have no independent ground truth.";
  return `${pass ? "Passed" : "Thresholds missed"}. ${labels}`;
}

/** What the reader must know before the scores. It may hold text from the repository. */
export const remarksOf = ({ thresholdFailures, warnings, skipped }: Results): string[] => [
  ...thresholdFailures,
  ...warnings,
  ...skipped.map(({ name, reason }) => `Skipped ${name}: ${reason}`),
];
