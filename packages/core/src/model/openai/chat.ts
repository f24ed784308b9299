import type { TokenCounts } from "../model.js";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/** A request, before it is put in one server's words. */
export interface Chat {
  messages: Message[];
  /** A JSON Schema that the server holds the reply to. */
  schema?: unknown;
  maxTokens: number;
  temperature: number;
  frequencyPenalty?: number;
  skipsThinking: boolean;
}

export interface Completion extends TokenCounts {
  text: string;
  finishReason?: string;
}
