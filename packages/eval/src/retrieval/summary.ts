import { printableLine } from "@codelens/core/report";
import { count } from "@codelens/findings";
import type { Results } from "./results.js";
import { remarksOf, scoreRows, verdictOf } from "./rows.js";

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
