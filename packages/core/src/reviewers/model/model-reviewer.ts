import type { GraphEvidence } from "@codelens/findings";
import type { ReviewInput } from "../../input/read-input.js";
import type { Owners } from "../../input/shard.js";
import { NO_RESULT, type ReviewerResult } from "../result.js";
import { acceptReplies } from "./accept/accept-replies.js";
import { splitReply } from "./accept/split-reply.js";
import { type AskOptions, askModel } from "./ask/ask-model.js";
import { type BriefOptions, makeBrief } from "./brief/make-brief.js";
import { toClaim } from "./verify/claims.js";
import { verifyFindings } from "./verify/verifying-pass.js";

export type ModelReviewOptions = BriefOptions &
  AskOptions & {
    graph?: GraphEvidence;
    verify?: boolean;
    onProgress?(progress: { stage: "verify" }): void;
  };

/** Makes a brief, asks the model, accepts its replies, and has it verify what it found. */
export async function reviewWithModel(
  input: ReviewInput,
  options: ModelReviewOptions,
): Promise<ReviewerResult & { owners?: Owners }> {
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

  const { files, redact } = input;
  const firstChunks = new Map(plan.chunks.toReversed().map((chunk) => [chunk.path, chunk]));
  const withContext = options.settings?.context !== false;
  const claims = () =>
    Array.from(accepted.findings, ([finding, missingEvidence]) =>
      toClaim(finding, {
        files,
        chunk: firstChunks.get(finding.file),
        missingEvidence,
        withContext,
      }),
    );
  const maxBytes = policy.limits.request;
  const verifier = { model, cache: cache.replies, budget, maxBytes, redact, signal };
  const verified =
    policy.thoroughness.verifies && options.verify !== false
      ? await verifyFindings(claims(), verifier)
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
