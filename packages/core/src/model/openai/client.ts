import { setTimeout as sleep } from "node:timers/promises";
import { parseJson } from "@codelens/findings";
import type { ZodType } from "zod";
import { type Redact, redactText } from "../../input/secrets/redact.js";
import type { CallContext } from "../client/conversation.js";
import {
  type HttpReply,
  httpClient,
  httpFailure,
  isTransient,
  withDeadline,
} from "../client/http.js";
import { ModelError } from "../model-error.js";
import { MORE_CONTEXT } from "./context-window.js";
import type { ServerSettings } from "./options.js";

const LOADING_POLL_MS = 1000;
/** People give a server that needs no key a word such as "ollama", which is no secret. */
const MIN_SECRET_CHARS = 8;

export interface RequestOptions extends CallContext {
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
      const answer = schema.safeParse(parseJson(reply.body));
      if (answer.success) return answer.data;
      const message = `The answer from ${host} is not that of an OpenAI-compatible server. Check the URL and the proxy settings.`;
      throw new ModelError("rejected", message);
    });
  };
}

const isLoading = ({ status, body }: HttpReply) => status === 503 && /loading model/i.test(body);

/** Only llama.cpp and OpenAI give an overflow a code. vLLM and Ollama say it in words. */
const OVERFLOW =
  /exceed_context_size|context_length_exceeded|context (length|size|window)|maximum model length/i;

function fromHttpFailure(reply: HttpReply, redact: Redact): ModelError {
  const { status, body } = reply;
  const said = redact(messageIn(body));
  const { error, rateLimited } = httpFailure(reply, said);
  if (status === 401 || status === 403) {
    const fix = "Check the key that it was given.";
    return error("auth", "The model server refused the credentials", fix);
  }
  if (status === 402 || (status === 429 && body.includes('"insufficient_quota"'))) {
    return error("billing", "The model server's account has no credit", "Check its billing.");
  }
  if (status === 429) return rateLimited("The model server");
  if (status === 413 || ([400, 422, 500].includes(status) && OVERFLOW.test(body))) {
    return error("too-long", "The request does not fit the model's context", MORE_CONTEXT);
  }
  if ([400, 404].includes(status) && /\bmodel\b.*(not found|not exist)/i.test(said)) {
    const fix = "List its models with codelens run list_models, or the list_models tool.";
    return error("unknown-model", "The model server has no such model", fix);
  }
  if (isTransient(status)) {
    const fix = "See its log, or try again later.";
    return error("unavailable", "The model server is unavailable", fix);
  }
  const isElsewhere = status < 400 || status === 404 || status === 405;
  const fix = isElsewhere ? "Check its URL; redirects are not followed." : "See its log.";
  return error("rejected", "The model server rejected the request", fix);
}

/** OpenAI's form, Ollama's own, older vLLM's and FastAPI's. */
function messageIn(body: string): string {
  const { error, message, detail } = Object(parseJson(body));
  const found = [error?.message, error, message, detail].find((text) => typeof text === "string");
  // Ollama passes on its runner's error whole, as a string.
  return found === undefined ? body : messageIn(found);
}
