import { setTimeout as sleep } from "node:timers/promises";
import type { ZodType } from "zod";
import { redactText } from "../../input/secrets/redact.js";
import type { Caller } from "../client/conversation.js";
import { withDeadline } from "../client/deadline.js";
import { httpClient } from "../client/http.js";
import type { HttpReply } from "../client/http-failure.js";
import { ModelError } from "../model-error.js";
import { fromHttpFailure } from "./http-error.js";
import type { ServerSettings } from "./options.js";

const LOADING_POLL_MS = 1000;
/** People give a server that needs no key a word such as "ollama", which is no secret. */
const MIN_SECRET_CHARS = 8;

export interface RequestOptions extends Caller {
  timeoutMs: number;
}

/** One request: a POST if it has a body. It waits for a model that is still loading. */
export type Client = <T>(
  url: string,
  schema: ZodType<T>,
  options: RequestOptions,
  body?: object,
) => Promise<T>;

export function createClient({ apiKey = "", proxy, host }: ServerSettings): Client {
  const redact = (text: string) =>
    redactText(text, apiKey.length < MIN_SECRET_CHARS ? [] : [apiKey]);
  const send = httpClient({
    apiKey,
    proxy,
    unreachable: (_, cause) =>
      `Cannot reach the model server at ${host} (${redact(cause)}). Start it, or check its URL.`,
  });
  const headers = {
    "content-type": "application/json",
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };

  return (url, schema, { timeoutMs, signal, onRetry }, body) => {
    let loading = false;
    function timeoutMessage() {
      const what = loading ? "was still loading its model after" : "gave no reply within";
      return `The model server ${what} ${timeoutMs / 1000} s. Raise the timeout, or use a smaller model.`;
    }
    return withDeadline({ timeoutMs, signal, timeoutMessage }, async (stop) => {
      const init = {
        method: body ? "POST" : "GET",
        headers,
        body: JSON.stringify(body),
        signal: stop,
      };
      let reply = await send(url, init);
      while (isLoading(reply)) {
        if (!loading)
          onRetry?.({ delayMs: LOADING_POLL_MS, reason: "The model is still loading." });
        loading = true;
        await sleep(LOADING_POLL_MS, undefined, { signal: stop });
        reply = await send(url, init);
      }
      if (reply.status !== 200) throw fromHttpFailure(reply, redact);
      try {
        return schema.parse(JSON.parse(reply.body));
      } catch {
        const message = `The answer from ${host} is not that of an OpenAI-compatible server. Check the URL and the proxy settings.`;
        throw new ModelError("rejected", message);
      }
    });
  };
}

const isLoading = ({ status, body }: HttpReply) => status === 503 && /loading model/i.test(body);
