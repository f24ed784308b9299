import { type HttpReply, httpFailure, isTransient } from "../client/http-failure.js";
import type { ModelError } from "../model-error.js";
import { parseJson } from "../reply/json.js";

/** Only llama.cpp and OpenAI give an overflow a code. vLLM and Ollama say it in words. */
const OVERFLOW =
  /exceed_context_size|context_length_exceeded|context (length|size|window)|maximum model length/i;

export const MORE_CONTEXT = "Send less, or give the model a larger context.";

export function fromHttpFailure(reply: HttpReply, redact: (text: string) => string): ModelError {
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
