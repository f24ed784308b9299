import type { Report } from "@codelens/core";
import { toProblems } from "@codelens/core/report";
import { clip, count, describeUnchecked } from "@codelens/findings";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { language, optionalDiff, repository } from "../../inputs/diff.js";
import { overallRisk, riskOf, runDiffReview } from "./diff-review.js";
import { placeOf } from "./report-view.js";

const result = z.object({
  summary: z.string(),
  overallRisk,
  recommendation: z.string(),
  keyChanges: z.array(z.string()),
  stats: z.object({ filesChanged: z.int(), linesAdded: z.int(), linesRemoved: z.int() }),
});

export const generateReviewSummary = defineTool({
  name: "generate_review_summary",
  toolset: "review",
  description:
    "Summarise a diff: its key changes, its risk, and whether to merge. Pick it for a short verdict without the findings.",
  input: z.strictObject({ diff: optionalDiff, language, repository: repository.optional() }),
  result,
  replies: envelope("E_REVIEW_SUMMARY"),
  work: "model",
  command: { name: "summary", arguments: ["diff"] },

  run: (input, call) =>
    runDiffReview(input, call, (report, { stats, subject }): z.infer<typeof result> => {
      const shown = new Set(subject.shown.map(({ path }) => path));
      const largest = report.files
        .filter(({ path }) => shown.has(path))
        .sort((a, b) => b.additions + b.deletions - a.additions - a.deletions)
        .slice(0, 15);
      return {
        summary: clip(
          `${report.summary} Risk comes from: ${report.risk.reasons.join("; ")}.`,
          2000,
        ),
        overallRisk: riskOf(report),
        recommendation: clip(recommend(report), 500),
        keyChanges: largest.map(({ path, summary, status, additions, deletions }) =>
          clip(`${path}: ${summary ?? `${status}, +${additions} -${deletions}`}`, 300),
        ),
        stats: { filesChanged: stats.files, linesAdded: stats.added, linesRemoved: stats.deleted },
      };
    }),

  view: ({ summary, overallRisk, keyChanges, recommendation, stats }) => [
    { heading: `Risk: ${overallRisk}` },
    { text: recommendation },
    { text: summary },
    { title: `Key changes (+${stats.linesAdded} -${stats.linesRemoved})`, list: keyChanges },
  ],
});

function recommend({ complete, risk, unchecked, findings }: Report): string {
  const [worst] = toProblems(findings);
  if (!complete) return "Do not rely on this review: it is incomplete.";
  if (risk.bucket === "unknown") return "Do not rely on this review: it covers none of the files.";
  if (!worst && unchecked[0]) return `The review found nothing. ${describeUnchecked(unchecked[0])}`;
  if (!worst) return "The review found nothing that stands in the way of merging.";
  const verdict = ["critical", "high"].includes(worst.severity)
    ? "Fix before merging"
    : "Merge after considering";
  const spread = worst.cause ? `, which leads to ${count(worst.findings.length, "finding")}` : "";
  return `${verdict}: ${worst.title} (${placeOf(worst.cause ?? worst.findings[0])})${spread}.`;
}
