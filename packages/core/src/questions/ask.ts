import type { Cache } from "@codelens/git";
import * as z from "zod";
import { hashOf } from "../input/hash.js";
import { type Redact, redactedJson } from "../input/secrets/redact.js";
import type { TextModel, TextRequest } from "../model/model.js";
import { readReply } from "../model/reply/read-reply.js";
import { quotedSection } from "../reviewers/model/context/guidance.js";

export interface QuestionOptions extends Pick<TextRequest, "signal" | "onRetry"> {
  model: TextModel;
  cache?: Cache;
}

/** What a question is about. Every question on one subject starts with the same text, which a model can cache. */
export interface Subject {
  system: string;
  context: string;
  redact: Redact;
}

/** The caller's arguments, by the heading that the model sees. Those not given are left out. */
export type Details = Record<string, string | number | undefined>;

export function renderDetails(details: Details, redact: Redact): string {
  return Object.entries(details)
    .flatMap(([name, value]) => (value ? [quotedSection(`${name}:`, redact(String(value)))] : []))
    .join("\n");
}

const renderTask = (instructions: string, details: Details, redact: Redact) =>
  `TASK\n${instructions}\n${renderDetails(details, redact)}`;

/** Asks for an answer in free text. It is not cached, and not yet redacted. */
export const askForText = (request: TextRequest, { model, signal, onRetry }: QuestionOptions) =>
  model.write({ ...request, signal, onRetry });

/** The same, about a subject. */
export function askInFreeText(
  { system, context, redact }: Subject,
  instructions: string,
  details: Details,
  { tool, ...options }: QuestionOptions & Pick<TextRequest, "tool">,
) {
  const prompt = renderTask(instructions, details, redact);
  return askForText({ system, context, prompt, tool }, options);
}

/** Asks for an answer that fits a schema. It is redacted, and cached unless `keep` says no. */
export async function ask<T>(
  { system, context, redact }: Subject,
  instructions: string,
  schema: z.ZodType<T>,
  details: Details,
  options: QuestionOptions & { keep?(reply: NoInfer<T>): Promise<boolean> },
): Promise<T> {
  const { model, cache, signal, onRetry, keep } = options;
  const prompt = renderTask(instructions, details, redact);
  // A local model learns its name from its server, and the name is part of the key.
  await model.maxInputTokens?.(signal);
  const key = hashOf(model.name, model.variant, system, context, prompt, z.toJSONSchema(schema));
  // Cache errors are ignored: the model is asked instead.
  const cached = schema.safeParse(await cache?.get(key).catch(() => undefined));
  if (cached.success) return cached.data;

  const raw = await model.generate({ system, context, prompt, schema, signal, onRetry });
  const json = redactedJson(raw, redact);
  // Redacting can lengthen a field, so it is trimmed again.
  const trimmed = readReply(json, schema);
  const reply: T = "value" in trimmed ? trimmed.value : JSON.parse(json);
  if ((await keep?.(reply)) !== false) await cache?.set(key, reply).catch(() => {});
  return reply;
}

export const text = (most: number, least = 1) => z.string().min(least).max(most);
