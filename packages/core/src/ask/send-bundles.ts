import type { Model } from "../model/model.js";
import { cancelled, ModelError } from "../model/model-error.js";
import type { PipelineOptions } from "../pipeline/options.js";
import type { Usage } from "../report/report.js";
import { type Answer, splitReply } from "./answers.js";
import {
  type Bundle,
  estimateTokens,
  renderPrompt,
  SYSTEM_PROMPT,
  totalTokens,
} from "./bundles.js";
import type { Part } from "./parts.js";
import type { RequestPlan } from "./plan-requests.js";
import { type Reply, replyOrQuestionSchema, replySchema } from "./reply.js";

/** Enough halvings to single out one file among the 40 of a full bundle. */
const MAX_SPLITS = 6;

export interface Sent {
  answers: Map<Part, Answer>;
  failures: Map<Part, Error>;
  usage: Pick<Usage, "calls" | "inputTokens" | "outputTokens">;
}

/** Sends every bundle at once; the model limits how many are in flight. It never rejects. */
export async function sendBundles(
  plan: RequestPlan,
  model: Model,
  options: PipelineOptions,
): Promise<Sent> {
  const { signal, onProgress, addendum, onQuestion } = options;
  const sent: Sent = {
    answers: new Map(),
    failures: new Map(),
    usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
  };
  let spareTokens = plan.maxTokens - totalTokens(plan.bundles);
  let fatal = false;
  let done = 0;
  const report = (retry?: { delayMs: number; reason: string }) =>
    onProgress?.({ stage: "ask", done, total: plan.bundles.length, ...(retry && { retry }) });

  async function send(bundle: Bundle, allowance: { splits: number }): Promise<void> {
    try {
      const reply: Reply = await model.generate({
        system: addendum ? `${SYSTEM_PROMPT}\n${addendum}` : SYSTEM_PROMPT,
        prompt: renderPrompt(bundle),
        schema: onQuestion ? replyOrQuestionSchema : replySchema,
        signal,
        onRetry: report,
        onCall({ inputTokens, outputTokens }) {
          sent.usage.calls++;
          sent.usage.inputTokens += inputTokens;
          sent.usage.outputTokens += outputTokens;
        },
      });
      if (reply.clarification && reply.findings.length === 0) {
        onQuestion?.(reply.clarification);
        throw new ModelError("unfinished", `The model asks: ${reply.clarification.question}`);
      }
      const answers = splitReply(bundle, reply);
      for (const [part, answer] of answers) sent.answers.set(part, answer);
      await plan.store.save(answers);
    } catch (thrown) {
      const error = signal?.aborted ? cancelled() : toError(thrown);
      fatal ||= error instanceof ModelError && error.fatal;
      const middle = Math.ceil(bundle.length / 2);
      const halves = [bundle.slice(0, middle), bundle.slice(middle)];
      const cost = halves.reduce((sum, half) => sum + estimateTokens(half), 0);
      if (
        helpsToSplit(error) &&
        !fatal &&
        bundle.length > 1 &&
        allowance.splits > 0 &&
        cost <= spareTokens
      ) {
        allowance.splits--;
        spareTokens -= cost;
        await Promise.all(halves.map((half) => send(half, allowance)));
      } else {
        for (const part of bundle) sent.failures.set(part, error);
      }
    }
  }

  report();
  await Promise.all(
    plan.bundles.map(async (bundle) => {
      await send(bundle, { splits: MAX_SPLITS });
      done++;
      report();
    }),
  );
  return sent;
}

/** A shorter request needs a shorter reply, and a block is usually caused by one file. */
function helpsToSplit(error: Error): boolean {
  return error instanceof ModelError && (error.code === "truncated" || error.code === "blocked");
}

const toError = (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));
