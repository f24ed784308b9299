import type { Part } from "../ask/parts.js";
import { overBudgetReason, planRequests } from "../ask/plan-requests.js";
import { sendBundles } from "../ask/send-bundles.js";
import type { Model } from "../model/model.js";
import { ModelError } from "../model/model-error.js";
import { verifyClaims } from "../verify/verify-claims.js";
import type { Outcome } from "./build-report.js";
import type { PipelineOptions } from "./options.js";
import type { Prepared } from "./prepare.js";

/** The stages that need a model: ask, and verify what it says. */
export async function reviewWithModel(
  prepared: Prepared,
  model: Model,
  options: PipelineOptions,
): Promise<Outcome> {
  const { redact } = prepared.sources;
  const plan = await planRequests(prepared, options);
  const sent = await sendBundles(plan, model, options);
  options.onProgress?.({ stage: "verify" });

  const answerOf = (part: Part) => plan.cached.get(part) ?? sent.answers.get(part);
  const verdicts: Outcome["verdicts"] = new Map();
  for (const part of plan.parts) {
    // A file in several parts is reviewed only if all of them were.
    const earlier = verdicts.get(part.path);
    if (earlier?.gap) continue;
    const failure = sent.failures.get(part);
    if (failure) {
      const code = failure instanceof ModelError ? failure.code : undefined;
      const gap = code === "cancelled" ? "cancelled" : "model";
      verdicts.set(part.path, { review: "failed", reason: redact(failure.message), gap, code });
    } else if (plan.leftOut.has(part)) {
      verdicts.set(part.path, {
        review: "skipped",
        reason: overBudgetReason(plan, Boolean(options.cache)),
        gap: "budget",
      });
    } else {
      const summary = earlier?.summary ?? answerOf(part)?.summary;
      const testNeeded = earlier?.testNeeded ?? answerOf(part)?.testNeeded;
      verdicts.set(part.path, {
        review: "model",
        reason: `reviewed by ${model.name}`,
        ...(summary && { summary: redact(summary) }),
        ...(testNeeded && { testNeeded: redact(testNeeded) }),
      });
    }
  }

  const claims = plan.parts.flatMap((part) => answerOf(part)?.claims ?? []);
  const cachedCalls = new Set([...plan.cached.values()].map((answer) => answer.call)).size;
  const { calls, inputTokens, outputTokens } = sent.usage;
  return {
    owners: plan.owners,
    verdicts,
    ...verifyClaims(claims, prepared.candidates, redact),
    usage: { model: model.name, calls, cachedCalls, inputTokens, outputTokens },
  };
}
