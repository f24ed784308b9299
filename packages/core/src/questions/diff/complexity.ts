import * as z from "zod";
import instructions from "../../../prompts/questions/complexity.md";
import { ask, type Details, type QuestionOptions, text } from "../ask/ask.js";
import type { DiffSubject } from "./diff-subject.js";

export const complexitySchema = z.object({
  explanation: text(2000),
  timeComplexity: text(200),
  spaceComplexity: text(200),
  potentialBottlenecks: z.array(text(500)).max(10),
  isDegradation: z.boolean(),
});

export function assessComplexity(subject: DiffSubject, details: Details, options: QuestionOptions) {
  return ask(subject, { instructions, details, schema: complexitySchema }, options);
}
