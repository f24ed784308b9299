import { markdown } from "@codelens/core/formats";
import { count, listSome } from "@codelens/findings";
import type { Results } from "./results.js";
import type { Metrics } from "./scores.js";
import type { Score } from "./score.js";
import type { Task } from "./task.js";
import { remarksOf, scoreRows, verdictOf } from "./rows.js";

const MAX_MISSES_SHOWN = 20;

const { cell, code, prose } = markdown;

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

function table([headings = [], ...rows]: string[][]): string {
  return [headings, headings.map(() => "---"), ...rows]
    .map((row) => `| ${row.map(cell).join(" | ")} |`)
    .join("\n");
}
