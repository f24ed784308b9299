import * as z from "zod";
import type { ReplyCache } from "../../cache/reply-cache.js";
import { hashOf } from "../../input/hash.js";
import { redactedJson } from "../../input/secrets/redact.js";
import type { Retry, TextModel, TextRequest } from "../../model/model.js";
import { readReply } from "../../model/reply/read-reply.js";
import { quotedSection } from "../../reviewers/model/context/guidance.js";

export interface QuestionOptions {
  model: TextModel;
  cache?: ReplyCache;
  signal?: AbortSignal;
  onRetry?(retry: Retry): void;
}

/** What a question is about. Every question on one subject starts with the same text, which a model can cache. */
export interface Subject {
  system: string;
  context: string;
  redact(text: string): string;
}

/** The caller's arguments, by the heading that the model sees. Those not given are left out. */
export type Details = Record<string, string | number | undefined>;

export interface Task<T> {
  instructions: string;
  details?: Details;
  schema: z.ZodType<T>;
  /** Whether a reply is worth giving again. */
  keep?(reply: NoInfer<T>): boolean | Promise<boolean>;
}

export function renderDetails(details: Details, redact: Subject["redact"]): string {
  return Object.entries(details)
    .flatMap(([name, value]) => (value ? [quotedSection(`${name}:`, redact(String(value)))] : []))
    .join("\n");
}

export function renderTask(
  { redact }: Subject,
  instructions: string,
  details: Details = {},
): string {
  return `TASK\n${instructions}\n${renderDetails(details, redact)}`;
}

/** Asks for an answer in free text. It is not cached, and not yet redacted. */
export const askForText = (request: TextRequest, { model, signal, onRetry }: QuestionOptions) =>
  model.write({ ...request, signal, onRetry });

/** Asks one question of a subject. No secret goes out or comes back, and a repeat costs nothing. */
export async function ask<T>(
  subject: Subject,
  task: Task<T>,
  options: QuestionOptions,
): Promise<T> {
  const { model, cache, signal, onRetry } = options;
  const { system, context } = subject;
  const { schema } = task;
  const prompt = renderTask(subject, task.instructions, task.details);
  // A local model learns its name from its server, and the name is part of the key.
  await model.maxInputTokens?.(signal);
  const key = hashOf(model.name, model.variant, system, context, prompt, z.toJSONSchema(schema));
  // A cache that fails costs money, and not the answer.
  const cached = schema.safeParse(await cache?.get(key).catch(() => undefined));
  if (cached.success) return cached.data;

  const raw = await model.generate({ system, context, prompt, schema, signal, onRetry });
  const json = redactedJson(raw, subject.redact);
  // Redacting can lengthen a field, so it is trimmed again.
  const trimmed = readReply(json, schema);
  const reply: T = "value" in trimmed ? trimmed.value : JSON.parse(json);
  if ((await task.keep?.(reply)) !== false) await cache?.set(key, reply).catch(() => {});
  return reply;
}

export const text = (most: number, least = 1) => z.string().min(least).max(most);
