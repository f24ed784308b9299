import { randomUUID } from "node:crypto";
import { callQueue } from "../client/call-queue.js";
import { type Pause, withRetries } from "../client/retry.js";
import type { ListedModel, TextModel, TextRequest } from "../model.js";
import { cancelled, ModelError } from "../model-error.js";
import { contextWindow } from "./context-window.js";
import type { conversation } from "./conversation.js";
import { type OpenAiCompatibleOptions, resolveOptions, type ServerCallOptions } from "./options.js";
import type { ServedModel } from "./served-model.js";
import { sharedCall } from "./shared-call.js";

export interface OpenAiCompatible extends TextModel {
  maxInputTokens(signal?: AbortSignal): Promise<number>;
  /** The same server and concurrency limit, with other options. It asks anew what the server runs. */
  with(options: ServerCallOptions): OpenAiCompatible;
  listModels(signal?: AbortSignal): Promise<ListedModel[]>;
}

type Caller = Pick<TextRequest, "signal" | "onRetry">;

const GEMINI_ONLY = { search: "Searching the web", "code-execution": "Running code" };

/** A `Model` on a server with OpenAI's chat API, such as llama.cpp, Ollama or vLLM. */
export function openAiCompatible(options: OpenAiCompatibleOptions): OpenAiCompatible {
  const account = resolveOptions(options);
  const queue = callQueue(account.concurrency);
  const pause: Pause = { until: 0 };
  const load = () =>
    import("./connection.js").then((parts) => ({ ...parts, client: parts.createClient(account) }));
  let connection: ReturnType<typeof load> | undefined;
  const connect = () => (connection ??= load());

  function withOptions(chosen: OpenAiCompatibleOptions): OpenAiCompatible {
    const settings = resolveOptions(chosen);
    const { retries, timeoutMs, maxWaitMs } = settings;
    let served: ServedModel | undefined;

    /** Questions about the server take no place in the queue, so that all calls fail together if it is down. */
    const inquire = <T>(send: () => Promise<T>, { signal, onRetry }: Caller) =>
      withRetries(send, {
        retries,
        pause,
        signal: signal ?? new AbortController().signal,
        onRetry,
      }).catch((error) => Promise.reject(signal?.aborted ? cancelled() : error));

    const findModel = sharedCall(async ({ signal, onRetry }: Caller) => {
      const { discover, client } = await connect();
      served = await inquire(() => discover(client, settings, { timeoutMs, signal, onRetry }), {
        signal,
        onRetry,
      });
      return served;
    });

    async function converse<T>(
      request: TextRequest,
      work: (talk: ReturnType<typeof conversation>) => Promise<T>,
    ) {
      const { signal, onRetry } = request;
      const model = await findModel(request);
      const { conversation } = await connect();
      const call = (waiting: AbortSignal) =>
        work(
          conversation(model, settings, request, (send) =>
            withRetries(send, { retries, pause, signal: waiting, onRetry }),
          ),
        );
      return queue(call, { model: model.name, signal, maxWaitMs });
    }

    return {
      get name() {
        return served?.name ?? settings.model ?? `the model at ${settings.host}`;
      },
      get variant() {
        // Until the model is known, no cached reply can be taken for its own.
        const unknown = !served && !settings.model && randomUUID();
        return JSON.stringify([
          settings.api,
          settings.temperature,
          settings.skipsThinking,
          unknown,
        ]);
      },
      async maxInputTokens(signal) {
        // The request that follows meets the same fault, and reports it.
        const model = await findModel({ signal }).catch(() => undefined);
        return contextWindow(model?.contextTokens, settings.contextTokens).inputTokens;
      },
      generate: (request) => converse(request, (talk) => talk.json(request)),
      async write(request) {
        if (request.tool) {
          const message = `${GEMINI_ONLY[request.tool]} needs Gemini, and a model server is set in its place. Unset the server's URL to use Gemini.`;
          throw new ModelError("rejected", message);
        }
        const text = await converse(request, (talk) => talk.text());
        return { text, runs: [], citations: [], grounding: {} };
      },
      async listModels(signal) {
        const { listCards, client } = await connect();
        const cards = await inquire(() => listCards(client, settings, { timeoutMs, signal }), {
          signal,
        });
        return cards.map(({ id }) => ({ name: id, displayName: id, description: "" }));
      },
      with: (more) => withOptions({ ...chosen, ...more }),
    };
  }
  return withOptions(options);
}
