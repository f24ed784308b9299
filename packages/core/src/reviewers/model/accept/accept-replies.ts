import type { GraphEvidence } from "@codelens/findings";
import type { ReviewInput } from "../../../input/read-input.js";
import type { FileStatus } from "../../../input/triage.js";
import { ModelError } from "../../../model/model-error.js";
import type { Gap } from "../../result.js";
import type { Chunk } from "../brief/chunks.js";
import type { PartReply, Plan } from "../brief/make-brief.js";
import { checkClaims } from "./check-claims.js";
import { bundleOf, splitReply } from "./split-reply.js";

interface AcceptOptions extends Pick<GraphEvidence, "parses"> {
  /** Who answered, as the report names them. */
  reviewer: string;
  /** Whether another run would find these answers in a cache. */
  isCached: boolean;
}

/** Checks the replies to a brief against the code, and says which files they leave unreviewed. */
export async function acceptReplies(
  input: ReviewInput,
  plan: Plan,
  replies: readonly PartReply[],
  { reviewer, isCached, parses }: AcceptOptions,
) {
  const { redact } = input;
  const answers = new Map(plan.cached);
  const errors = new Map<Chunk, Error>();
  for (const reply of replies) {
    try {
      for (const [chunk, answer] of splitReply(input, plan, reply)) answers.set(chunk, answer);
    } catch (error) {
      for (const chunk of bundleOf(plan, reply.id)) errors.set(chunk, error as Error);
    }
  }

  const inOrder = plan.chunks.flatMap((chunk) => answers.get(chunk) ?? []);
  const checked = await checkClaims(inOrder, input, parses);

  function whyUnanswered(chunk: Chunk): Omit<Gap, "files"> {
    if (plan.leftOut.has(chunk)) return { cause: "budget", reason: overBudget(plan, isCached) };
    const error = errors.get(chunk);
    const code = error instanceof ModelError ? error.code : undefined;
    const reason = error ? redact(error.message) : `${reviewer} did not answer this part.`;
    return { cause: code === "cancelled" ? code : "model", ...(code && { code }), reason };
  }

  const files = new Map<string, FileStatus>();
  const gaps = new Map<string, Gap>();
  for (const chunk of plan.chunks) {
    const { path, pass } = chunk;
    // A file in several chunks, or several passes, is reviewed only if all of them were.
    if (gaps.has(path)) continue;
    const answer = answers.get(chunk);
    if (answer) {
      const { summary = answer.summary, testNeeded = answer.testNeeded } = files.get(path) ?? {};
      files.set(path, {
        review: "model",
        reason: `reviewed by ${reviewer}`,
        ...(summary && { summary: redact(summary) }),
        ...(testNeeded && { testNeeded: redact(testNeeded) }),
      });
    } else {
      const gap = whyUnanswered(chunk);
      const which = pass ? `The ${pass} pass is missing. ` : "";
      gaps.set(path, { ...gap, reason: which + gap.reason, files: [path] });
      files.delete(path);
    }
  }
  return { ...checked, files, gaps: [...gaps.values()] };
}

function overBudget({ maxTokens, requests }: Plan, isCached: boolean): string {
  const again =
    isCached && requests.length > 0 ? ", or run the review again: cached files cost nothing" : "";
  return `Left out by the token cap of ${maxTokens.toLocaleString("en-US")}. Raise the cap${again}.`;
}
