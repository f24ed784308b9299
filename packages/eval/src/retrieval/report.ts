import { markdown } from "@codelens/core/formats";
import { printableLine } from "@codelens/core/report";
import { count, listSome } from "@codelens/findings";
import { MEASURES, type Metrics, type Results, type ScaleResult, type Score } from "./results.js";
import { TASK_TYPES, type Task } from "./task.js";

const MAX_MISSES_SHOWN = 20;

const { code, prose, table } = markdown;

/** The text of report.md. */
export function toReport(results: Results, tasks: Task[]): string {
  const { repository, methodology, options, scales } = results;
  const { minRecall, minMrr, minSuccess, minGraphPrecision } = options.thresholds;
  const blocks = [
    "# CodeLens evaluation",
    verdictOf(results),
    list(remarksOf(results).map(prose)),
    table([
      ["Run", ""],
      ["Repository", `${code(repository.root)}, ${count(repository.files, "file")}`],
      ["Commit", repository.head ?? "none"],
      [
        "Tasks",
        [tasks.length, methodology.source && prose(methodology.source)].filter(Boolean).join(". "),
      ],
      [
        "Thresholds",
        `recall ${minRecall}, MRR ${minMrr}, success ${minSuccess}, graph precision ${minGraphPrecision}`,
      ],
      ["Started", `${results.startedAt}, for ${(results.durationMs / 1000).toFixed(1)} s`],
    ]),
    ...scales.flatMap((scale) => [
      `## Scale ${scale.scale}`,
      `${count(scale.files, "file")}, indexed in ${scale.indexMs} ms. Scores are of the top ${options.limit} files, with 95% intervals.`,
      table(scoreRows(scale, withInterval)),
    ]),
    ...freshnessSection(results),
    ...missesSection(results, tasks),
    "## Methodology",
    list(Object.entries(methodology.notes).map(([topic, note]) => `**${topic}**: ${note}`)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function freshnessSection({ freshness }: Results): string[] {
  if (!freshness) return [];
  const rows = freshness.checks.map(({ name, pass, elapsedMs }) => [
    name,
    pass ? "yes" : "**no**",
    String(elapsedMs),
  ]);
  return ["## Freshness", table([["Change", "Seen by the next query", "ms"], ...rows])];
}

function missesSection({ scales }: Results, tasks: Task[]): string[] {
  const largest = scales.at(-1);
  const outcomes = [largest?.retrieval.full, largest?.graph].flatMap((arm) => arm?.outcomes ?? []);
  const ids = new Set(outcomes.filter((each) => each.successRate === 0).map((each) => each.taskId));
  if (ids.size === 0) return [];
  const rows = tasks
    .filter(({ id }) => ids.has(id))
    .slice(0, MAX_MISSES_SHOWN)
    .map(({ id, query, expectedPaths }) => [
      code(id),
      code(query),
      listSome(expectedPaths.map(code)),
    ]);
  return [
    "## Misses",
    `At the largest scale, \`full\` or the graph found no expected file for ${count(ids.size, "task")}. results.json has every answer.`,
    table([["Task", "Query", "Expected"], ...rows]),
  ];
}

function withInterval(metrics: Metrics, measure: keyof Score): string {
  const { low, high } = metrics.confidence95[measure];
  return `${metrics[measure].toFixed(2)} (${low.toFixed(2)}–${high.toFixed(2)})`;
}

const list = (items: string[]) => items.map((item) => `- ${item}`).join("\n");

/** A scale's table, headings first. The arms of one task type are next to each other. */
function scoreRows(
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

function verdictOf({ pass, methodology }: Results): string {
  const labels =
    methodology.groundTruth === "independent"
      ? "The task file says that its ground truth is independent."
      : "This is a self-evaluation: the tasks have no independent ground truth.";
  return `${pass ? "Passed" : "Thresholds missed"}. ${labels}`;
}

/** What the reader must know before the scores. It may hold text from the repository. */
const remarksOf = ({ thresholdFailures, warnings, skipped }: Results): string[] => [
  ...thresholdFailures,
  ...warnings,
  ...skipped.map(({ name, reason }) => `Skipped ${name}: ${reason}`),
];

/** The results as plain text, for a terminal. */
export function toSummary(results: Results): string {
  const { scales, freshness, options, artifacts } = results;
  const checks = freshness?.checks.map(({ name, pass }) => `${name} ${pass ? "seen" : "MISSED"}`);
  const lines = [
    ...scales.flatMap((scale) => [
      `Scale ${scale.scale}: ${count(scale.files, "file")}, top ${options.limit}`,
      ...aligned(scoreRows(scale, (metrics, measure) => metrics[measure].toFixed(2))),
      "",
    ]),
    ...(checks ? [`Freshness: ${checks.join(", ")}`, ""] : []),
    verdictOf(results),
    ...remarksOf(results).map((remark) => `  ${remark}`),
    `Report: ${artifacts.report}`,
  ];
  return `${lines.map(printableLine).join("\n")}\n`;
}

function aligned(rows: string[][]): string[] {
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join("  ")
      .trimEnd(),
  );
}
