import type { Prepared } from "../../../input/read-input.js";
import type { Model, RejectedEntry } from "../../../model/model.js";
import { cancelled, ModelError } from "../../../model/model-error.js";
import type { PipelineOptions } from "../../../options.js";
import { type Answer, splitReply } from "../accept/split-reply.js";
import type { Part } from "../brief/chunks.js";
import type { RequestPlan } from "../brief/make-brief.js";
import { replyForm } from "../brief/reply.js";
import { type Request, toRequest, totalTokens } from "../brief/requests.js";
import { converse } from "./converse.js";
import { Spending } from "./spending.js";

/** Enough halvings to single out one file among the 40 of a full bundle. */
const MAX_SPLITS = 6;

export interface Sent {
  answers: Map<Part, Answer>;
  failures: Map<Part, Error>;
  spending: Spending;
}

/** Sends every request at once; the model limits how many are in flight. It never rejects. */
export async function sendBundles(
  prepared: Prepared,
  plan: RequestPlan,
  model: Model,
  { signal, onProgress, onQuestion }: PipelineOptions,
): Promise<Sent> {
  const { requests, system, terms } = plan;
  const reserved = requests.reduce((sum, request) => sum + request.reserved, 0);
  const spending = new Spending(plan.maxTokens - totalTokens(requests) - reserved);
  const sent: Sent = { answers: new Map(), failures: new Map(), spending };
  let fatal = false;
  let done = 0;
  const report = (retry?: { delayMs: number; reason: string }) =>
    onProgress?.({ stage: "ask", done, total: requests.length, ...(retry && { retry }) });

  async function answer(request: Request): Promise<Map<Part, Answer>> {
    let unused = request.reserved;
    const rejected: RejectedEntry[] = [];
    const { reply, seen } = await converse(prepared, request, {
      ask: (prompt, lookUps) =>
        model.generate({
          system,
          prompt,
          schema: replyForm({ lookUps, question: Boolean(onQuestion) }),
          signal,
          onRetry: report,
          onCall: spending.onCall,
          onRejected: (entry) => rejected.push(entry),
        }),
      lookUpsInRound: terms.thoroughness.lookUpsInRound,
      onFollowUp(tokens) {
        unused -= tokens;
      },
    }).finally(() => spending.giveBack(unused));
    if (onQuestion && reply.clarification && reply.findings.length === 0) {
      onQuestion(reply.clarification);
      throw new ModelError("unfinished", `The model asks: ${reply.clarification.question}`);
    }
    return splitReply(request.bundle, reply, seen, rejected);
  }

  /** A shorter request needs a shorter reply, and a block is usually caused by one file. */
  function shorter({ bundle, prompt }: Request, { code }: ModelError): Request[] {
    if (code !== "truncated" && code !== "blocked" && code !== "too-long") return [];
    if (bundle.length === 1) {
      const bare = toRequest(bundle, terms);
      return code !== "truncated" && bare.prompt !== prompt ? [bare] : [];
    }
    const context = Buffer.byteLength(prompt) - Buffer.byteLength(toRequest(bundle, terms).prompt);
    const middle = Math.ceil(bundle.length / 2);
    return [bundle.slice(0, middle), bundle.slice(middle)].map((half) =>
      toRequest(half, terms, context / 2),
    );
  }

  async function send(request: Request, allowance: { splits: number }): Promise<void> {
    try {
      const answers = await answer(request);
      for (const [part, each] of answers) sent.answers.set(part, each);
      await plan.store.save(answers);
    } catch (thrown) {
      const error = signal?.aborted ? cancelled() : toError(thrown);
      fatal ||= error instanceof ModelError && error.fatal;
      const mayRetry = error instanceof ModelError && !fatal && allowance.splits > 0;
      const again = mayRetry ? shorter(request, error) : [];
      if (again.length > 0 && spending.take(totalTokens(again))) {
        allowance.splits--;
        await Promise.all(
          again.map((each) => send({ ...each, cappedAt: request.cappedAt }, allowance)),
        );
      } else {
        for (const part of request.bundle) sent.failures.set(part, error);
      }
    }
  }

  report();
  await Promise.all(
    requests.map(async (request) => {
      await send(request, { splits: MAX_SPLITS });
      done++;
      report();
    }),
  );
  return sent;
}

const toError = (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));
