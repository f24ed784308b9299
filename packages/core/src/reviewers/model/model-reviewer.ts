import type { Prepared } from "../../input/read-input.js";
import type { Model } from "../../model/model.js";
import { ModelError } from "../../model/model-error.js";
import type { PipelineOptions } from "../../options.js";
import type { Outcome } from "../../report/build-report.js";
import { verifyClaims } from "./accept/check-claims.js";
import { type Sent, sendBundles } from "./ask/ask-model.js";
import type { Part } from "./brief/chunks.js";
import { overBudgetReason, planRequests, type RequestPlan } from "./brief/make-brief.js";
import { toChallenge } from "./verify/claims.js";
import { refuteFindings } from "./verify/verifying-pass.js";

/** The stages that need a model: ask, and verify what it says. */
export async function reviewWithModel(
  prepared: Prepared,
  model: Model,
  options: PipelineOptions,
): Promise<Outcome> {
  const { files, sources } = prepared;
  const plan = await planRequests(prepared, options);
  const sent = await sendBundles(prepared, plan, model, options);
  options.onProgress?.({ stage: "verify" });

  const answers = plan.parts.flatMap((p) => plan.cached.get(p) ?? sent.answers.get(p) ?? []);
  const checked = await verifyClaims(answers, prepared, options.graph);
  const firstParts = new Map(plan.parts.toReversed().map((part) => [part.path, part]));
  const withContext = options.settings?.context !== false;
  const verifies = plan.terms.thoroughness.verifies && options.verify !== false;
  const verified = verifies
    ? await refuteFindings(
        Array.from(checked.findings, ([finding, unfounded]) =>
          toChallenge(finding, {
            files,
            part: firstParts.get(finding.file),
            unfounded,
            withContext,
          }),
        ),
        {
          model,
          cache: plan.store.cache,
          spending: sent.spending,
          maxBytes: plan.terms.room.request,
          redact: sources.redact,
          signal: options.signal,
        },
      )
    : { findings: [...checked.findings.keys()], dropped: [], warnings: [], cachedCalls: 0 };
  prepared.warnings.push(...verified.warnings);

  const { calls, inputTokens, outputTokens } = sent.spending.usage;
  const cachedCalls =
    new Set([...plan.cached.values()].map((answer) => answer.call)).size + verified.cachedCalls;
  return {
    owners: plan.owners,
    verdicts: verdictsOf(plan, sent, sources.redact, model, Boolean(options.cache)),
    findings: verified.findings,
    dropped: [...checked.dropped, ...verified.dropped],
    usage: { model: model.name, calls, cachedCalls, inputTokens, outputTokens },
  };
}

function verdictsOf(
  plan: RequestPlan,
  sent: Sent,
  redact: (text: string) => string,
  model: Model,
  isCached: boolean,
): Outcome["verdicts"] {
  const answerOf = (part: Part) => plan.cached.get(part) ?? sent.answers.get(part);
  const verdicts: Outcome["verdicts"] = new Map();
  for (const part of plan.parts) {
    // A file in several parts, or several passes, is reviewed only if all of them were.
    const earlier = verdicts.get(part.path);
    if (earlier?.gap) continue;
    const failure = sent.failures.get(part);
    const which = part.pass ? `The ${part.pass} pass is missing. ` : "";
    if (failure) {
      const code = failure instanceof ModelError ? failure.code : undefined;
      const gap = code === "cancelled" ? "cancelled" : "model";
      const reason = which + redact(failure.message);
      verdicts.set(part.path, { review: "failed", reason, gap, code });
    } else if (plan.leftOut.has(part)) {
      const reason = which + overBudgetReason(plan, isCached);
      verdicts.set(part.path, { review: "skipped", reason, gap: "budget" });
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
  return verdicts;
}
