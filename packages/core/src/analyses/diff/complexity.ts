import * as z from "zod";
import instructions from "../../../prompts/analyses/complexity.md";
import { type AnalysisOptions, analyse, type Details, text } from "../analyse.js";
import type { DiffSubject } from "./diff-subject.js";

export const complexitySchema = z.object({
  explanation: text(2000),
  timeComplexity: text(200),
  spaceComplexity: text(200),
  potentialBottlenecks: z.array(text(500)).max(10),
  isDegradation: z.boolean(),
});

export function assessComplexity(subject: DiffSubject, details: Details, options: AnalysisOptions) {
  return analyse(subject, { instructions, details, schema: complexitySchema }, options);
}
