import { ModelError } from "../model-error.js";
import { estimateTokens, fewestTokens } from "../tokens.js";
import type { Chat, Completion } from "./chat.js";

const ASSUMED_CONTEXT_TOKENS = 8192;
const MAX_REPLY_TOKENS = 16_384;
/** Callers can only estimate, and small models' tokenizers make more tokens of code. */
const USABLE_SHARE = 0.9;

export const MORE_CONTEXT = "Send less, or give the model a larger context.";

/** Divides a context between request and reply, from the sizes that the server and the user gave. */
export function contextWindow(reported: number | undefined, chosen: number | undefined) {
  const known = reported ?? chosen;
  const total = Math.min(known ?? ASSUMED_CONTEXT_TOKENS, chosen ?? Infinity);
  const replyTokens = Math.min(Math.floor(total / 4), MAX_REPLY_TOKENS);
  const tooLong = (cause: string) => new ModelError("too-long", `${cause} ${MORE_CONTEXT}`);
  return {
    replyTokens,
    inputTokens: Math.floor((total - replyTokens) * USABLE_SHARE),

    /** A server that reports its context size rejects an overflow itself. Others may truncate silently. */
    checkRequest(chat: Chat): void {
      if (reported || !chosen) return;
      const tokens = estimateTokens(
        Buffer.byteLength(textOf(chat) + (JSON.stringify(chat.tools) ?? "")),
      );
      if (tokens <= total - replyTokens) return;
      throw tooLong(
        `A request of about ${tokens} tokens and its reply do not fit the model's context of ${total}.`,
      );
    },

    /** Refuses a reply that the model wrote without the whole prompt in view. */
    checkReply(chat: Chat, { inputTokens, outputTokens }: Completion): void {
      if (known && inputTokens + outputTokens >= known) {
        throw tooLong(`The request and its reply filled the model's context of ${known} tokens.`);
      }
      if (!known && isUsualLimit(inputTokens)) {
        const message = `The model server read ${inputTokens} tokens, and probably cut the request there. Set the model's context size.`;
        throw new ModelError("too-long", message);
      }
      if (!reported && inputTokens > 0 && inputTokens < fewestTokens(textOf(chat))) {
        throw tooLong(`The model server cut the request to ${inputTokens} tokens.`);
      }
    },
  };
}

/** A request that was cut ends at the context size or half of it, give or take the tokens that are kept. */
const isUsualLimit = (tokens: number) => [2048, 4096].some((size) => Math.abs(tokens - size) <= 3);

function textOf({ system, messages }: Chat): string {
  const texts = messages.flatMap((each) =>
    (each.role === "tool" ? each.results : [each]).map(({ text }) => text),
  );
  return [system, ...texts].join("\n");
}
