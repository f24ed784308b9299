import { callQueue } from "../client/call-queue.js";
import { type Pause, withRetries } from "../client/retry.js";
import type { ListedModel, TextModel } from "../model.js";
import { ModelError } from "../model-error.js";
import { askUntilValid, type Correction } from "../reply/repair.js";
import type { Answer } from "./answer.js";
import type { Connection, Turn } from "./connection.js";
import { type CallOptions, type GeminiOptions, resolveOptions } from "./options.js";
import type { Request } from "./request-config.js";

export interface Gemini extends TextModel {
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

    type Attempt = <T>(send: (connection: Connection) => Promise<T>) => Promise<T>;
    function inTurn<T>(
      { signal, onRetry }: Partial<Request>,
      work: (attempt: Attempt) => Promise<T>,
    ) {
      const call = async (waiting: AbortSignal) => {
        connection ??= import("./connection.js").then(({ connect }) => connect(account));
        const open = await connection;
        return work((send) =>
          withRetries(() => send(open), { retries, pause, signal: waiting, onRetry }),
        );
      };
      return queues[settings.batch ? "batch" : "live"](call, { model, signal, maxWaitMs });
    }

    async function ask(attempt: Attempt, request: Request, correction?: Correction<Answer>) {
      // The model's turn goes back untouched: without its thought signature Gemini rejects it.
      const later: Turn[] = correction
        ? [correction.answer.turn, { role: "user", parts: [{ text: correction.complaint }] }]
        : [];
      const answer = await attempt((open) => open.send(settings, request, later));
      if (answer.thoughts) settings.onThoughts?.(answer.thoughts);
      return answer;
    }

    const { thinking, temperature, baseUrl, vertex } = settings;
    return {
      name: model,
      variant: JSON.stringify([thinking, temperature, baseUrl, Boolean(vertex)]),
      generate: (request) =>
        inTurn(request, (attempt) =>
          askUntilValid(
            (correction?: Correction<Answer>) => ask(attempt, request, correction),
            request,
            { ...settings, speaker: "Gemini" },
          ),
        ),
      write: (request) =>
        inTurn(request, async (attempt) => {
          const { text, runs, grounding, citations } = await ask(attempt, request);
          if (text.trim()) return { text, runs, grounding, citations };
          const finishReason = "STOP";
          throw new ModelError("unfinished", `Gemini's reply was empty (${finishReason}).`, {
            finishReason,
          });
        }),
      listModels: (signal) =>
        inTurn({ signal }, (attempt) => attempt((open) => open.listModels(settings, signal))),
      with: (more) => withOptions({ ...chosen, ...more }),
    };
  }
  return withOptions(options);
}
