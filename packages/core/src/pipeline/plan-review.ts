import type { Change } from "@codelens/git";
import { estimateTokens, renderPrompt, SYSTEM_PROMPT, totalTokens } from "../ask/bundles.js";
import type { FileReport, Report } from "../report/report.js";
import { describeChange, describeFile } from "./build-report.js";
import type { ReviewOptions } from "./options.js";
import { prepare } from "./prepare.js";

/** What a review would send. */
export interface ReviewPlan {
  version: 1;
  dryRun: true;
  change: Report["change"];
  /** `null` when no model was given; the plan is then what one would be sent. */
  model: string | null;
  files: PlannedFile[];
  /** The instructions that go with every request. */
  system: string;
  requests: { files: string[]; estimatedTokens: number; prompt: string }[];
  estimatedTokens: number;
  maxTokens: number;
  warnings: string[];
}

export interface PlannedFile
  extends Pick<FileReport, "path" | "oldPath" | "status" | "additions" | "deletions"> {
  action: "send" | "cached" | "over-budget" | "skip";
  reason?: string;
}

/** Plans a review with the same options, and calls no model. */
export async function planReview(change: Change, options: ReviewOptions = {}): Promise<ReviewPlan> {
  const prepared = await prepare(change, options);
  const { planRequests } = await import("../ask/plan-requests.js");
  const plan = await planRequests(prepared, options);
  const sent = new Set(plan.bundles.flat().map((part) => part.path));
  const leftOut = new Set([...plan.leftOut].map((part) => part.path));
  const actionFor = (path: string): Pick<PlannedFile, "action" | "reason"> => {
    const reason = prepared.verdicts.get(path)?.reason;
    if (reason) return { action: "skip", reason };
    if (plan.owners && plan.owners.get(path) !== options.shard?.index)
      return { action: "skip", reason: "in another shard" };
    if (!leftOut.has(path)) return { action: sent.has(path) ? "send" : "cached" };
    return sent.has(path)
      ? { action: "send", reason: "in part; the rest is over the token cap" }
      : { action: "over-budget", reason: "over the token cap" };
  };
  return {
    version: 1,
    dryRun: true,
    change: describeChange(prepared),
    model: options.model?.name ?? null,
    files: change.files.map((file) => ({ ...describeFile(file), ...actionFor(file.path) })),
    system: SYSTEM_PROMPT,
    requests: plan.bundles.map((bundle) => ({
      files: [...new Set(bundle.map((part) => part.path))],
      estimatedTokens: estimateTokens(bundle),
      prompt: renderPrompt(bundle),
    })),
    estimatedTokens: totalTokens(plan.bundles),
    maxTokens: plan.maxTokens,
    warnings: prepared.warnings.map(prepared.sources.redact),
  };
}
