import type { ReviewInput } from "../../input/read-input.js";
import type { Model, RejectedEntry, TokenCounts } from "../../model/model.js";
import { cancelled, errorData, ModelError } from "../../model/model-error.js";
import { estimateTokens } from "../../model/tokens.js";
import type { ModelReviewOptions } from "../options.js";
import type { PartReply, Plan } from "./brief/make-brief.js";
import { type Answer, type Reply, replySchemaWith } from "./brief/reply.js";
import { halves, type Request, toRequest, totalTokens } from "./brief/requests.js";
import { lookUp, versionOfResult } from "./context/look-ups.js";

/** Enough bisections to isolate one file among the 40 of a full bundle. */
const MAX_SPLITS = 6;

/** Sends every part at once; the model limits how many are in flight. It never rejects. */
export async function askModel(
  input: ReviewInput,
  { brief, requests, policy, maxTokens }: Plan,
  model: Model,
  { signal, onProgress, onQuestion }: ModelReviewOptions,
  onReply: (reply: PartReply) => Promise<void>,
): Promise<{ replies: PartReply[]; budget: TokenBudget }> {
  const reserved = requests.reduce((sum, request) => sum + request.reserved, 0);
  const budget = new TokenBudget(maxTokens - totalTokens(requests) - reserved);
  const replies: PartReply[] = [];
  let fatal = false;
  let done = 0;
  const report = (retry?: { delayMs: number; reason: string }) =>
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
      const error = signal?.aborted ? cancelled() : thrown;
      fatal ||= error instanceof ModelError && error.fatal;
      const mayRetry = error instanceof ModelError && !fatal && allowance.splits > 0;
      const again = mayRetry ? shorter(request, error) : [];
      if (again.length > 0 && budget.take(totalTokens(again))) {
        allowance.splits--;
        await Promise.all(
          again.map((each) => send({ ...each, cappedAt: request.cappedAt }, allowance)),
        );
      } else {
        replies.push({ id: request.id, error: errorData(error) });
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

const LAST_ROUND = "\nNo more look-ups are possible. Give your findings now.\n";

/**
 * Sends a request, and sends it again with what the model asks to see. The last reply counts.
 * `mayLookUp` says whether the reply's schema has a place for look-ups.
 */
async function askWithLookUps(
  input: ReviewInput,
  request: Request,
  ask: (prompt: string, mayLookUp: boolean) => Promise<Reply>,
): Promise<{ reply: Reply; seen: PartReply["seen"] }> {
  const shown = [...request.shown];
  const lookUps: Answer["lookUps"] = [];
  const asked = new Set<string>();
  let results = "";
  for (let rounds = request.lookUps.rounds; ; rounds--) {
    const ending = results && rounds === 0 ? LAST_ROUND : "";
    const reply = await ask(request.prompt + results + ending, rounds > 0);
    const asks = Array.isArray(reply?.lookups) ? reply.lookups : [];
    const wanted = (rounds > 0 ? asks : [])
      .filter((each) => asked.size < asked.add(JSON.stringify(each)).size)
      .slice(0, request.lookUps.most);
    const isWaiting = asks.length > 0 && reply.findings?.length === 0;
    if (isWaiting && rounds === 0)
      throw new ModelError("unfinished", "The model asked to see more, and gave no review.");
    if (wanted.length === 0 && !isWaiting)
      return { reply, seen: { shown, lookUps, cappedAt: request.cappedAt } };
    let left = request.lookUps.bytes;
    for (const each of wanted) {
      const result = await lookUp(input, each);
      left -= Buffer.byteLength(result.text);
      if (left < 0) break;
      results += `\n${result.text}`;
      shown.push(...result.files);
      lookUps.push([each, versionOfResult(result)]);
    }
  }
}

/** What a review has used, and how much of its cap is left. */
export class TokenBudget {
  readonly usage = { calls: 0, inputTokens: 0, outputTokens: 0 };

  constructor(private spareTokens: number) {}

  /** Takes the tokens if the cap has room for them. */
  take(tokens: number): boolean {
    if (tokens > this.spareTokens) return false;
    this.spareTokens -= tokens;
    return true;
  }

  giveBack(tokens: number): void {
    this.spareTokens += tokens;
  }

  readonly onCall = ({ inputTokens, outputTokens }: TokenCounts) => {
    this.usage.calls++;
    this.usage.inputTokens += inputTokens;
    this.usage.outputTokens += outputTokens;
  };
}
