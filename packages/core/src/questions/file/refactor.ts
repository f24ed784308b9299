import * as z from "zod";
import instructions from "../../../prompts/questions/refactor.md";
import { ask, type QuestionOptions, text } from "../ask/ask.js";
import type { FileSubject } from "./file-subject.js";
import { claimedItems, droppedItems, placedItems, placeItems } from "./items.js";

const PRIORITIES = ["high", "medium", "low"] as const;

const suggestion = z.object({
  category: z.enum(["naming", "complexity", "duplication", "grouping"]),
  target: text(200),
  currentIssue: text(200),
  suggestion: text(500),
  priority: z.enum(PRIORITIES),
});

const schema = z.object({
  suggestions: claimedItems(suggestion, 15),
  summary: text(500),
});

export const refactoringSchema = schema.extend({
  suggestions: placedItems(suggestion),
  namingIssuesCount: z.int(),
  complexityIssuesCount: z.int(),
  duplicationIssuesCount: z.int(),
  groupingIssuesCount: z.int(),
  dropped: droppedItems,
});

export async function suggestRefactoring(
  subject: FileSubject,
  most: number,
  options: QuestionOptions,
): Promise<z.infer<typeof refactoringSchema>> {
  const details = { Language: subject.language, "Most suggestions": most };
  const reply = await ask(subject, { instructions, details, schema }, options);
  const { placed, dropped } = placeItems(subject, reply.suggestions);
  const suggestions = placed
    .toSorted((a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority))
    .slice(0, most);
  const total = (category: string) =>
    suggestions.filter((item) => item.category === category).length;
  return {
    summary: reply.summary,
    suggestions,
    namingIssuesCount: total("naming"),
    complexityIssuesCount: total("complexity"),
    duplicationIssuesCount: total("duplication"),
    groupingIssuesCount: total("grouping"),
    dropped,
  };
}
