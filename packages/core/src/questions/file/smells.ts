import * as z from "zod";
import instructions from "../../../prompts/questions/smells.md";
import { ask, type QuestionOptions, text } from "../ask/ask.js";
import {
  checkedLine,
  claimedPlace,
  droppedItems,
  type FileSubject,
  placeItems,
} from "./file-subject.js";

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
  smells: z.array(smell.extend(claimedPlace)).max(50),
  summary: text(2000),
  overallHealth: z.enum(["healthy", "needs_attention", "unhealthy"]),
});

export const smellsSchema = schema.extend({
  smells: z.array(smell.extend(checkedLine)),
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
  const counts = {
    infoCount: total("info"),
    warningCount: total("warning"),
    errorCount: total("error"),
  };
  return { ...reply, smells, ...counts, dropped };
}
