import { callQueue } from "../client/call-queue.js";
import { asTurn, type Caller, conversationMethods } from "../client/conversation.js";
import { type Pause, withRetries } from "../client/retry.js";
import type { AssistantMessage, ListedModel, TextModel, TurnRequest } from "../model.js";
import { ModelError } from "../model-error.js";
import type { Connection } from "./connection.js";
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
  const pause: Pause = { until: 0 };
  let connection: Promise<Connection> | undefined;

  function withOptions(chosen: GeminiOptions): Gemini {
    const settings = resolveOptions(chosen);
    const { model, retries, maxWaitMs } = settings;

    /** Sends one request, and again after a temporary failure. */
    type Attempt = <T>(send: (connection: Connection) => Promise<T>) => Promise<T>;
    function enqueue<T>({ signal, onRetry }: Caller, work: (attempt: Attempt) => Promise<T>) {
      const call = async (waiting: AbortSignal) => {
        connection ??= import("./connection.js").then(({ connect }) => connect(account));
        const open = await connection;
        return work((send) =>
          withRetries(() => send(open), { retries, pause, signal: waiting, onRetry }),
        );
      };
      return queues[settings.batch ? "batch" : "live"](call, { model, signal, maxWaitMs });
    }

    async function ask(attempt: Attempt, request: GeminiRequest) {
      const answer = await attempt((open) => open.send(settings, request));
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
        { ...settings, speaker: "Gemini" },
      ),
      async write(request) {
        const { reply } = await enqueue(request, (attempt) => ask(attempt, asTurn(request)));
        if (reply.text.trim()) return reply;
        const facts = { finishReason: "STOP" };
        throw new ModelError("unfinished", "Gemini's reply was empty (STOP).", facts);
      },
      listModels: (signal) =>
        enqueue({ signal }, (attempt) => attempt((open) => open.listModels(settings, signal))),
      with: (more) => withOptions({ ...chosen, ...more }),
    };
  }
  return withOptions(options);
}
