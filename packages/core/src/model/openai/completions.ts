import * as z from "zod";
import type { Client } from "./client.js";
import type { ServedModel } from "./served-model.js";

const completionForm = z.object({
  choices: z
    .array(
      z.object({
        message: z.object({ content: z.string().nullish() }),
        finish_reason: z.string().nullish(),
      }),
    )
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
  return async (chat, terms) => {
    const { schema } = chat;
    const { choices, usage } = await client(
      `${target.api}/chat/completions`,
      completionForm,
      terms,
      {
        model: target.model,
        messages: chat.messages,
        max_tokens: chat.maxTokens,
        temperature: chat.temperature,
        frequency_penalty: chat.frequencyPenalty,
        // Not `strict`, which forbids optional fields. Local servers enforce the schema without it.
        response_format: schema && { type: "json_schema", json_schema: { name: "reply", schema } },
        ...(chat.skipsThinking &&
          target.takesTemplateOptions && { chat_template_kwargs: { enable_thinking: false } }),
      },
    );
    return {
      text: choices[0]?.message.content ?? "",
      finishReason: choices[0]?.finish_reason ?? undefined,
      inputTokens: usage.prompt_tokens,
      outputTokens: usage.completion_tokens,
    };
  };
}
