import * as z from "zod";
import instructions from "../../../prompts/questions/documentation.md";
import { ask, type QuestionOptions, text } from "../ask/ask.js";
import type { FileSubject } from "./file-subject.js";
import { claimedItems, droppedItems, placedItems, placeItems } from "./items.js";

const block = z.object({
  target: text(300),
  kind: z.enum([
    "function",
    "class",
    "method",
    "interface",
    "type",
    "constant",
    "variable",
    "enum",
  ]),
  signature: text(500),
  documentation: text(2000),
  example: text(1000).optional(),
});

const schema = z.object({
  summary: text(2000),
  docBlocks: claimedItems(block, 50),
  totalExports: z.int().min(0),
});

export const documentationSchema = schema.extend({
  docBlocks: placedItems(block),
  documentedCount: z.int(),
  dropped: droppedItems,
});

export async function writeDocumentation(
  subject: FileSubject,
  options: QuestionOptions,
): Promise<z.infer<typeof documentationSchema>> {
  const details = { Language: subject.language };
  const reply = await ask(subject, { instructions, details, schema }, options);
  const { placed: docBlocks, dropped } = placeItems(subject, reply.docBlocks);
  return { ...reply, docBlocks, documentedCount: docBlocks.length, dropped };
}
