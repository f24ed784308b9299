import * as z from "zod";
import instructions from "../../../prompts/questions/smells.md";
import { ask, type QuestionOptions, text } from "../ask/ask.js";
import type { FileSubject } from "./file-subject.js";
import { claimedItems, droppedItems, placedItems, placeItems } from "./items.js";

const TYPES = [
  "dead_code",
  "magic_number",
  "long_function",
  "deep_nesting",
  "god_class",
  "feature_envy",
  "primitive_obsession",
  "shotgun_surgery",
  "data_clump",
  "long_parameter_list",
] as const;

const smell = z.object({
  type: z.enum(TYPES),
  target: text(300),
  explanation: text(500),
  severity: z.enum(["info", "warning", "error"]),
  suggestion: text(1000),
});

const schema = z.object({
  smells: claimedItems(smell, 50),
  summary: text(2000),
  overallHealth: z.enum(["healthy", "needs_attention", "unhealthy"]),
});

export const smellsSchema = schema.extend({
  smells: placedItems(smell),
  infoCount: z.int(),
  warningCount: z.int(),
  errorCount: z.int(),
  dropped: droppedItems,
});

export async function findSmells(
  subject: FileSubject,
  options: QuestionOptions,
): Promise<z.infer<typeof smellsSchema>> {
  const details = { Language: subject.language };
  const reply = await ask(subject, { instructions, details, schema }, options);
  const { placed: smells, dropped } = placeItems(subject, reply.smells);
  const total = (severity: string) => smells.filter((item) => item.severity === severity).length;
  const [infoCount, warningCount, errorCount] = [total("info"), total("warning"), total("error")];
  return { ...reply, smells, infoCount, warningCount, errorCount, dropped };
}
