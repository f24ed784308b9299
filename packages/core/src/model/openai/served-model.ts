import type { Chat, Completion } from "./chat.js";
import type { Terms } from "./client.js";

/** One model on one server, as discovery found it. */
export interface ServedModel {
  name: string;
  /** The context size, if the server told it. Such a server also refuses a prompt that overflows. */
  contextTokens?: number;
  complete(chat: Chat, terms: Terms): Promise<Completion>;
}
