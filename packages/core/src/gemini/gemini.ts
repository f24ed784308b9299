import repairPrompt from "../../prompts/repair.md";
import { callQueue } from "../model/call-queue.js";
import type { Model, ModelRequest } from "../model/model.js";
import { ModelError } from "../model/model-error.js";
import { readReply } from "../model/read-reply.js";
import { type Pause, withRetries } from "../model/retry.js";
import type { Connection, Turn } from "./connection.js";
import { type GeminiOptions, resolveOptions } from "./options.js";

/** A `Model` backed by the Gemini API or Vertex AI. The SDK loads on the first request. */
export function gemini(options: GeminiOptions): Model {
  const settings = resolveOptions(options);
  const enqueue = callQueue(settings.concurrency);
  const pause: Pause = { until: 0 };
  let connection: Promise<Connection> | undefined;

  async function converse<T>(request: ModelRequest<T>, waiting: AbortSignal): Promise<T> {
    connection ??= import("./connection.js").then(({ connect }) => connect(settings));
    const send = await connection;
    const retry = { retries: settings.retries, pause, signal: waiting, onRetry: request.onRetry };
    const ask = (turns: Turn[]) => withRetries(() => send(request, turns), retry);

    const question = userTurn(request.prompt);
    const answer = await ask([question]);
    const first = readReply(answer.text, request.schema);
    if ("value" in first) return first.value;

    // The model's turn goes back untouched: without its thought signature Gemini rejects it.
    const complaint = userTurn(repairPrompt.replace("{{problem}}", () => first.problem));
    const repaired = await ask(answer.text ? [question, answer.turn, complaint] : [question]);
    const second = readReply(repaired.text, request.schema);
    if ("value" in second) return second.value;
    throw new ModelError("invalid-reply", `Gemini's reply was unusable twice: ${second.problem}.`);
  }

  return {
    name: settings.model,
    variant: JSON.stringify([settings.thinking, settings.baseUrl, Boolean(settings.vertex)]),
    generate: (request) => enqueue((waiting) => converse(request, waiting), request.signal),
  };
}

function userTurn(text: string): Turn {
  return { role: "user", parts: [{ text }] };
}
