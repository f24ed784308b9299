import * as z from "zod";
import instructions from "../../../prompts/questions/ask.md";
import { ask, type QuestionOptions, text } from "../ask/ask.js";
import type { FileSubject } from "./file-subject.js";
import { claimedItems, droppedItems, placedItems, placeItems } from "./items.js";

const reference = z.object({ target: text(300), explanation: text(500) });

const schema = z.object({
  answer: text(10_000),
  codeReferences: claimedItems(reference, 20),
  confidence: z.enum(["high", "medium", "low"]),
});

export const answerSchema = schema.extend({
  codeReferences: placedItems(reference),
  dropped: droppedItems,
});

export async function answerQuestion(
  subject: FileSubject,
  question: string,
  options: QuestionOptions,
): Promise<z.infer<typeof answerSchema>> {
  const details = { Language: subject.language, Question: question };
  const reply = await ask(subject, { instructions, details, schema }, options);
  const { placed, dropped } = placeItems(subject, reply.codeReferences);
  return { ...reply, codeReferences: placed, dropped };
}
