import replyForm from "../../../prompts/reply-form.md";
import type { ModelRequest, TextRequest } from "../model.js";
import { ModelError } from "../model-error.js";
import { toResponseSchema } from "../reply/json-schema.js";
import { readReply } from "../reply/read-reply.js";
import { askUntilValid, type Correction } from "../reply/repair.js";
import type { Chat, Completion, Message } from "./chat.js";
import { contextWindow } from "./context-window.js";
import type { ServerSettings } from "./options.js";
import type { ServedModel } from "./served-model.js";
import { endsInLoop, jsonIn, withoutThinking } from "./untidy-text.js";

/** A limit in the grammar ends a loop inside a string, but llama.cpp refuses one of 2,000. */
const LONGEST_ENFORCED_STRING = 1500;
/** Enough to leave a loop. More would keep the model from quoting code exactly. */
const OUT_OF_LOOP = { temperature: 0.7, frequencyPenalty: 0.2 };

/** Runs one request, again after a passing fault. */
export type Attempt = <T>(send: () => Promise<T>) => Promise<T>;

/** Gets one usable answer to a request, in as many turns as that takes. */
export function conversation(
  served: ServedModel,
  settings: ServerSettings,
  request: TextRequest,
  attempt: Attempt,
) {
  const { temperature, skipsThinking, timeoutMs, repairs } = settings;
  const { system, context, prompt, signal, onRetry, onCall } = request;
  const window = contextWindow(served.contextTokens, settings.contextTokens);
  const question: Message = { role: "user", content: context ? `${context}\n${prompt}` : prompt };
  let chosen: Omit<Chat, "messages"> = {
    temperature,
    skipsThinking,
    maxTokens: window.replyTokens,
  };
  let mayLeaveLoop = repairs > 0;

  async function send(messages: Message[]): Promise<Completion> {
    window.checkRequest(messages);
    let reply: Completion | undefined;
    try {
      reply = await served.complete({ ...chosen, messages }, { timeoutMs, signal, onRetry });
    } catch (error) {
      if (!(chosen.schema && refusesSchema(error))) throw error;
      // The instructions hold the schema too, and the reply is checked against it.
      chosen = { ...chosen, schema: undefined };
    } finally {
      onCall?.({ inputTokens: reply?.inputTokens ?? 0, outputTokens: reply?.outputTokens ?? 0 });
    }
    if (!reply) return send(messages);
    window.checkReply(messages, reply);
    return reply;
  }

  /** `isWhole` accepts a reply that was complete before it ran into the limit. */
  async function ask(messages: Message[], isWhole?: (text: string) => boolean): Promise<string> {
    const { text: raw, finishReason } = await attempt(() => send(messages));
    const text = withoutThinking(raw);
    if (finishReason === "stop" || (finishReason === "length" && isWhole?.(text))) return text;
    const looped = finishReason === "length" && endsInLoop(raw);
    if (!(looped && mayLeaveLoop)) throw unfinished(finishReason, looped, window.replyTokens);
    mayLeaveLoop = false;
    chosen = { ...chosen, ...OUT_OF_LOOP };
    return ask(messages, isWhole);
  }

  return {
    async text(): Promise<string> {
      const text = await ask([{ role: "system", content: system }, question]);
      if (text) return text;
      throw new ModelError("unfinished", "The model's reply was empty.", { finishReason: "stop" });
    },

    json<T>(request: ModelRequest<T>): Promise<T> {
      const form = request.schema;
      const schema = toResponseSchema(form, {
        longestString: LONGEST_ENFORCED_STRING,
        listLengths: true,
      });
      chosen = { ...chosen, schema };
      // A server makes a grammar of the schema, and shows the model none of it.
      const instructions = `${system}\n${replyForm.replace("{{schema}}", () => JSON.stringify(schema))}`;
      async function askForJson(correction?: Correction<{ text: string }>) {
        const messages: Message[] = [{ role: "system", content: instructions }, question];
        if (correction) {
          messages.push(
            { role: "assistant", content: correction.answer.text },
            { role: "user", content: correction.complaint },
          );
        }
        return { text: jsonIn(await ask(messages, (text) => "value" in readReply(text, form))) };
      }
      return askUntilValid(askForJson, request, { ...settings, speaker: "The model" });
    },
  };
}

function refusesSchema(error: unknown): boolean {
  return (
    error instanceof ModelError &&
    ["rejected", "unavailable"].includes(error.code) &&
    /response_format|json.schema|grammar/i.test(error.message)
  );
}

function unfinished(finishReason: string | undefined, looped: boolean, limit: number): ModelError {
  const facts = { finishReason };
  if (finishReason === "length") {
    const message = looped
      ? `The model repeated itself until its reply was cut off at ${limit} tokens. Try a larger model.`
      : `The model's reply was cut off at ${limit} tokens. Set thinking to low, or give the model a larger context.`;
    return new ModelError("truncated", message, facts);
  }
  if (finishReason === "content_filter") {
    return new ModelError(
      "blocked",
      "The model server withheld the reply (content_filter).",
      facts,
    );
  }
  const reason = /^\w{1,40}$/.test(finishReason ?? "") ? finishReason : "no finish reason";
  return new ModelError(
    "unfinished",
    `The model did not finish its reply (${reason}). See the server's log.`,
    facts,
  );
}
