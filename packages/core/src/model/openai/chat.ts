import type { AssistantMessage, Message, TokenCounts, ToolCall } from "../model.js";
import type { RequestOptions } from "./client.js";

/** One model on one server, as discovery found it. */
export interface ServedModel {
  name: string;
  /** The context size, if the server told it. Such a server also refuses a prompt that overflows. */
  contextTokens?: number;
  complete(chat: Chat, options: RequestOptions): Promise<Completion>;
}

/** A request, before it is put in one server's format. */
export interface Chat {
  system: string;
  messages: readonly Message[];
  /** In the form that OpenAI and Ollama share. */
  tools?: object[];
  mayCallTools: boolean;
  /** A JSON Schema that the server holds the reply to. */
  schema?: unknown;
  maxTokens: number;
  temperature: number;
  frequencyPenalty?: number;
  skipsThinking: boolean;
}

export interface Completion extends TokenCounts {
  message: AssistantMessage;
  finishReason?: string;
}

/** The chat's messages as a server takes them. OpenAI and Ollama differ only in their tool calls. */
export function toWireMessages(
  { system, messages }: Chat,
  callFields: (message: AssistantMessage) => object,
  resultFields?: (call: ToolCall) => object,
): object[] {
  const converted = messages.flatMap((message): object[] | object => {
    if (message.role === "tool")
      return message.results.map(({ call, text: content }) => ({
        role: "tool",
        tool_call_id: call.id,
        content,
        ...resultFields?.(call),
      }));
    const hasCalls = message.role === "assistant" && message.toolCalls.length > 0;
    return { role: message.role, content: message.text, ...(hasCalls && callFields(message)) };
  });
  return [{ role: "system", content: system }, ...converted];
}
