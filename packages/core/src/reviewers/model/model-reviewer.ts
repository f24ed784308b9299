import type { ReviewInput } from "../../input/read-input.js";
import type { ModelReviewOptions } from "../options.js";
import { NO_RESULT, type ReviewerResult } from "../result.js";
import { acceptReplies } from "./accept/accept-replies.js";
import { splitReply } from "./accept/split-reply.js";
import { askModel } from "./ask-model.js";
import { makeBrief } from "./brief/make-brief.js";
import { verifyFindings } from "./verify-findings.js";

/** Makes a brief, asks the model, accepts its replies, and has it verify what it found. */
export async function reviewWithModel(
  input: ReviewInput,
  options: ModelReviewOptions,
): Promise<ReviewerResult> {
  const { model, graph, signal } = options;
  const plan = await makeBrief(input, options);
  const { cache, owners, policy } = plan;
  if (!model) return { ...NO_RESULT, owners };

  // Each reply is cached as it comes, so that an interrupted review loses none.
  const { replies, budget } = await askModel(input, plan, model, options, (reply) =>
    cache.save(splitReply(input, plan, reply)),
  );
  options.onProgress?.({ stage: "verify" });
  const accepted = await acceptReplies(input, plan, replies, {
    reviewer: model.name,
    isCached: Boolean(options.cache),
    parses: graph?.parses,
  });

  const withContext = options.settings?.context !== false;
  const verified =
    policy.profile.verifies && options.verify !== false
      ? await verifyFindings(input, plan, accepted.findings, { model, budget, signal, withContext })
      : { findings: [...accepted.findings.keys()], dropped: [], warnings: [], cachedCalls: 0 };

  const { calls, inputTokens, outputTokens } = budget.usage;
  const cachedCalls =
    new Set([...plan.cached.values()].map(({ call }) => call)).size + verified.cachedCalls;
  return {
    findings: verified.findings,
    unchecked: [],
    gaps: accepted.gaps,
    warnings: [...plan.warnings, ...cache.warnings(), ...verified.warnings],
    dropped: [...accepted.dropped, ...verified.dropped],
    files: accepted.files,
    usage: { model: model.name, calls, cachedCalls, inputTokens, outputTokens },
    owners,
  };
}
