import { randomUUID } from "node:crypto";
import { parseJson } from "@codelens/findings";
import * as z from "zod";
import type { AssistantMessage } from "../model.js";
import { extractJson } from "../reply/json.js";
import { type ServedModel, toWireMessages } from "./chat.js";
import type { Client } from "./client.js";

const messageSchema = z.object({
  content: z.string().nullish(),
  // Reasoning models want their thinking back with a tool's result, and Gemini its `extra_content`.
  reasoning_content: z.string().optional().catch(undefined),
  tool_calls: z
    .array(
      z.object({
        id: z.string().nullish(),
        function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
        extra_content: z.unknown().optional(),
      }),
    )
    .nullish(),
});

type WireMessage = z.infer<typeof messageSchema>;

const completionSchema = z.object({
  choices: z
    .array(z.object({ message: messageSchema, finish_reason: z.string().nullish() }))
    .min(1),
  usage: z
    .object({ prompt_tokens: z.number(), completion_tokens: z.number() })
    .catch({ prompt_tokens: 0, completion_tokens: 0 }),
});

interface Target {
  api: string;
  model: string;
  /** llama.cpp and vLLM pass options on to the chat template. Others may refuse the field. */
  takesTemplateOptions: boolean;
}

/** OpenAI's `/chat/completions`. */
export function chatCompletions(client: Client, target: Target): ServedModel["complete"] {
  const url = `${target.api}/chat/completions`;
  return async (chat, options) => {
    const { schema, tools } = chat;
    const { choices, usage } = await client(url, completionSchema, options, {
      model: target.model,
      messages: toWireMessages(chat, callFields),
      tools,
      tool_choice: tools && !chat.mayCallTools ? "none" : undefined,
      max_tokens: chat.maxTokens,
      temperature: chat.temperature,
      frequency_penalty: chat.frequencyPenalty,
      // Not `strict`, which forbids optional fields. Local servers enforce the schema without it.
      response_format: schema && { type: "json_schema", json_schema: { name: "reply", schema } },
      ...(chat.skipsThinking &&
        target.takesTemplateOptions && { chat_template_kwargs: { enable_thinking: false } }),
    });
    const raw = choices[0]?.message;
    const toolCalls = (raw?.tool_calls ?? []).map(
      ({ id, function: { name, arguments: args } }) => ({
        // A result has to name its call, and some servers give no id.
        id: id || randomUUID(),
        name,
        input: typeof args === "string" ? parseJson(extractJson(args) || "{}") : (args ?? {}),
      }),
    );
    return {
      message: { role: "assistant", text: raw?.content ?? "", toolCalls, raw },
      finishReason: choices[0]?.finish_reason ?? undefined,
      inputTokens: usage.prompt_tokens,
      outputTokens: usage.completion_tokens,
    };
  };
}

function callFields(message: AssistantMessage): object {
  const raw = message.raw as WireMessage | undefined;
  const calls = message.toolCalls.map(({ id, name, input = {} }, index) => ({
    id,
    type: "function",
    // Written anew, since servers refuse a conversation that holds broken arguments.
    function: { name, arguments: JSON.stringify(input) },
    extra_content: raw?.tool_calls?.[index]?.extra_content,
  }));
  return {
    content: message.text || null,
    reasoning_content: raw?.reasoning_content,
    tool_calls: calls,
  };
}
