import { type Attempt, callQueue, type SharedBackoff } from "../client/call-queue.js";
import { asTurn, type CallContext, conversationMethods } from "../client/conversation.js";
import type { AssistantMessage, ListedModel, TextModel, TurnRequest } from "../model.js";
import { ModelError } from "../model-error.js";
import { type CallOptions, type GeminiOptions, resolveOptions } from "./options.js";
import type { GeminiRequest } from "./request.js";

export interface Gemini extends TextModel {
  turn(request: TurnRequest): Promise<AssistantMessage>;
  /** The same account, connections and concurrency limit, with other options for its calls. */
  with(options: CallOptions): Gemini;
  /** The models that can generate text, as the API lists them. */
  listModels(signal?: AbortSignal): Promise<ListedModel[]>;
}

/** A `Model` backed by the Gemini API or Vertex AI. The SDK loads on the first request. */
export function gemini(options: GeminiOptions): Gemini {
  const account = resolveOptions(options);
  const queues = {
    live: callQueue(account.concurrency),
    batch: callQueue(account.batchConcurrency),
  };
  const pause: SharedBackoff = { until: 0 };
  const load = () => import("./connection.js").then(({ connect }) => connect(account));
  let connection: ReturnType<typeof load> | undefined;
  const connect = () => (connection ??= load());

  function withOptions(chosen: GeminiOptions): Gemini {
    const settings = resolveOptions(chosen);
    const { model, retries, maxWaitMs } = settings;

    const queue = queues[settings.batch ? "batch" : "live"];
    const enqueue = <T>({ signal, onRetry }: CallContext, work: (attempt: Attempt) => Promise<T>) =>
      queue(work, { model, signal, maxWaitMs, retries, pause, onRetry });

    async function ask(attempt: Attempt, request: GeminiRequest) {
      const answer = await attempt(async () => (await connect()).send(settings, request));
      if (answer.thoughts) settings.onThoughts?.(answer.thoughts);
      return answer;
    }

    const { thinking, temperature, baseUrl, vertex } = settings;
    return {
      name: model,
      variant: JSON.stringify([thinking, temperature, baseUrl, Boolean(vertex)]),
      ...conversationMethods(
        (caller, work) =>
          enqueue(caller, (attempt) => work(async (turn) => (await ask(attempt, turn)).message)),
        { ...settings, displayName: "Gemini" },
      ),
      async write(request) {
        const { reply } = await enqueue(request, (attempt) => ask(attempt, asTurn(request)));
        if (reply.text.trim()) return reply;
        const facts = { finishReason: "STOP" };
        throw new ModelError("unfinished", "Gemini's reply was empty (STOP).", facts);
      },
      listModels: (signal) =>
        enqueue({ signal }, (attempt) =>
          attempt(async () => (await connect()).listModels(settings, signal)),
        ),
      with: (more) => withOptions({ ...chosen, ...more }),
    };
  }
  return withOptions(options);
}
