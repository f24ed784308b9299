import { type Report, review } from "@codelens/core";
import * as z from "zod";
import { forQuestion, reviewProgress } from "../../calls/models.js";
import type { LoadedDiff } from "../../calls/session.js";
import type { Call } from "../../calls/tool.js";
import { kindOfModelError, ToolError } from "../../calls/tool-error.js";
import { diffFor } from "../../inputs/diff.js";
import { useGraph } from "../../review/use-graph.js";
import { describeGaps } from "./report-view.js";

export const overallRisk = z.enum(["low", "medium", "high"]);

/** The risk of a review, on these tools' scale of three, which has no value for an unknown risk. */
export function riskOf({ risk }: Pick<Report, "risk">): z.infer<typeof overallRisk> {
  if (risk.bucket === "unknown") return "medium";
  return risk.bucket === "critical" ? "high" : risk.bucket;
}

/** Runs the full review on a call's diff, and shapes the report. An incomplete review throws, with the partial result. */
export async function runDiffReview<T extends object>(
  input: { diff?: string; repository?: string; language?: string; focusAreas?: string[] },
  call: Call,
  shape: (report: Report, loaded: LoadedDiff) => T,
): Promise<T> {
  const loaded = await diffFor(input.diff, call);
  const facts = { Repository: input.repository ?? loaded.repository, Language: input.language };
  const { change } = loaded.subject;
  const report = await useGraph(
    change,
    { ...loaded.settings, cache: call.session.runtime.graphCache },
    (graph) =>
      review(change, {
        graph,
        baseline: loaded.baseline,
        ...forQuestion(call, { model: loaded.settings?.model }),
        settings: { ...loaded.settings, ...(input.focusAreas && { focus: input.focusAreas }) },
        ruleFiles: loaded.ruleFiles,
        background: Object.entries(facts)
          .flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []))
          .join("\n"),
        onProgress: reviewProgress(call),
      }),
  );
  call.warnings.push(...report.warnings.filter((warning) => !call.warnings.includes(warning)));
  const result = shape(report, loaded);
  const [gap] = report.gaps;
  if (!gap) return result;
  const isWorthKeeping =
    report.findings.length > 0 || report.files.some((file) => file.review === "model");
  const kind = gap.code
    ? kindOfModelError(gap.code)
    : gap.cause === "budget"
      ? "budget"
      : "validation";
  throw new ToolError(kind, `Incomplete review. ${describeGaps(report).join(" ")}`, {
    isBadInput: false,
    ...(isWorthKeeping && { result }),
  });
}
