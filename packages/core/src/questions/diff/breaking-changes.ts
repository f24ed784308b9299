import * as z from "zod";
import instructions from "../../../prompts/questions/breaking-changes.md";
import { ask, type Details, type QuestionOptions, text } from "../ask/ask.js";
import type { DiffSubject } from "./diff-subject.js";

const breakingChange = z.object({
  element: text(300),
  natureOfChange: text(500),
  consumerImpact: text(500),
  suggestedMitigation: text(500),
});

const schema = z.object({ breakingChanges: z.array(breakingChange).max(20) });

export const breakingChangesSchema = schema.extend({ hasBreakingChanges: z.boolean() });

export async function findBreakingChanges(
  subject: DiffSubject,
  details: Details,
  options: QuestionOptions,
) {
  const { breakingChanges } = await ask(subject, { instructions, details, schema }, options);
  return { hasBreakingChanges: breakingChanges.length > 0, breakingChanges };
}
