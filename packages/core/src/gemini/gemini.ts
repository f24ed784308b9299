import repairPrompt from "../../prompts/repair.md";
import { callQueue } from "../model/call-queue.js";
import type { ListedModel, ModelRequest, TextModel } from "../model/model.js";
import { ModelError } from "../model/model-error.js";
import { readReply } from "../model/read-reply.js";
import { type Pause, withRetries } from "../model/retry.js";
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

    async function ask(attempt: Attempt, request: Request, later: Turn[] = []): Promise<Answer> {
      const answer = await attempt((open) => open.send(settings, request, later));
      if (answer.thoughts) settings.onThoughts?.(answer.thoughts);
      return answer;
    }

    async function askUntilValid<T>(attempt: Attempt, request: ModelRequest<T>): Promise<T> {
      let later: Turn[] = [];
      for (let repairs = 0; ; repairs++) {
        const { text, turn } = await ask(attempt, request, later);
        const read = readReply(text, request.schema);
        if ("value" in read) return read.value;
        const problem = read.problem.slice(0, settings.maxProblemChars);
        if (repairs >= settings.repairs) {
          throw new ModelError("invalid-reply", `Gemini's reply was unusable: ${problem}.`);
        }
        // The model's turn goes back untouched: without its thought signature Gemini rejects it.
        const complaint = repairPrompt.replace("{{problem}}", () => problem);
        later = text ? [turn, { role: "user", parts: [{ text: complaint }] }] : [];
      }
    }

    const { thinking, temperature, baseUrl, vertex } = settings;
    return {
      name: model,
      variant: JSON.stringify([thinking, temperature, baseUrl, Boolean(vertex)]),
      generate: (request) => inTurn(request, (attempt) => askUntilValid(attempt, request)),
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
