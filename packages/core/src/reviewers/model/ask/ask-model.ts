import type { ReviewInput } from "../../../input/read-input.js";
import type { Model, RejectedEntry, Retry } from "../../../model/model.js";
import { cancelled, ModelError } from "../../../model/model-error.js";
import { estimateTokens } from "../../../model/tokens.js";
import type { PartReply, Plan } from "../brief/make-brief.js";
import { type Question, replySchemaWith } from "../brief/reply.js";
import { halves, type Request, toRequest, totalTokens } from "../brief/requests.js";
import { askWithLookUps } from "./look-up-loop.js";
import { TokenBudget } from "./token-budget.js";

/** Enough halvings to single out one file among the 40 of a full bundle. */
const MAX_SPLITS = 6;

export interface AskOptions {
  signal?: AbortSignal;
  onProgress?(progress: { stage: "ask"; done: number; total: number; retry?: Retry }): void;
  /** Lets the model ask for more, in place of reviewing. */
  onQuestion?(question: Question): void;
}

/** Sends every part at once; the model limits how many are in flight. It never rejects. */
export async function askModel(
  input: ReviewInput,
  { brief, requests, policy, maxTokens }: Plan,
  model: Model,
  { signal, onProgress, onQuestion }: AskOptions,
  onReply: (reply: PartReply) => Promise<void>,
): Promise<{ replies: PartReply[]; budget: TokenBudget }> {
  const reserved = requests.reduce((sum, request) => sum + request.reserved, 0);
  const budget = new TokenBudget(maxTokens - totalTokens(requests) - reserved);
  const replies: PartReply[] = [];
  let fatal = false;
  let done = 0;
  const report = (retry?: Retry) =>
    onProgress?.({ stage: "ask", done, total: requests.length, ...(retry && { retry }) });

  async function answer(request: Request): Promise<PartReply> {
    let sent = 0;
    let unused = request.reserved;
    const rejected: RejectedEntry[] = [];
    const { reply, seen } = await askWithLookUps(input, request, (prompt, lookUps) => {
      const added = Buffer.byteLength(prompt) - Buffer.byteLength(request.prompt);
      if (sent++ > 0) unused -= request.tokens + estimateTokens(added);
      return model.generate({
        system: brief.instructions,
        prompt,
        schema: replySchemaWith({ lookUps, question: Boolean(onQuestion) }),
        signal,
        onRetry: report,
        onCall: budget.onCall,
        onRejected: (entry) => rejected.push(entry),
      });
    }).finally(() => budget.giveBack(unused));
    if (onQuestion && reply?.clarification && reply.findings?.length === 0) {
      onQuestion(reply.clarification);
      throw new ModelError("unfinished", `The model asks: ${reply.clarification.question}`);
    }
    return { id: request.id, reply, seen, rejected };
  }

  /** A shorter request needs a shorter reply, and a block is usually caused by one file. */
  function shorter({ id, bundle, prompt }: Request, { code }: ModelError): Request[] {
    if (code !== "truncated" && code !== "blocked" && code !== "too-long") return [];
    const bare = toRequest(id, bundle, policy);
    if (bundle.length === 1) return code !== "truncated" && bare.prompt !== prompt ? [bare] : [];
    const context = Buffer.byteLength(prompt) - Buffer.byteLength(bare.prompt);
    return halves(bundle).map((half, index) =>
      toRequest(`${id}.${index + 1}`, half, policy, context / 2),
    );
  }

  async function send(request: Request, allowance: { splits: number }): Promise<void> {
    try {
      const reply = await answer(request);
      await onReply(reply);
      replies.push(reply);
    } catch (thrown) {
      const error = signal?.aborted ? cancelled() : toError(thrown);
      fatal ||= error instanceof ModelError && error.fatal;
      const mayRetry = error instanceof ModelError && !fatal && allowance.splits > 0;
      const again = mayRetry ? shorter(request, error) : [];
      if (again.length > 0 && budget.take(totalTokens(again))) {
        allowance.splits--;
        await Promise.all(
          again.map((each) => send({ ...each, cappedAt: request.cappedAt }, allowance)),
        );
      } else {
        replies.push({ id: request.id, error });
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
  return { replies, budget };
}

const toError = (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));
