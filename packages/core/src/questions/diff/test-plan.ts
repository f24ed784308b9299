import * as z from "zod";
import instructions from "../../../prompts/questions/test-plan.md";
import { ask, type Details, type QuestionOptions, text } from "../ask/ask.js";
import type { DiffSubject } from "./diff-subject.js";

const PRIORITIES = ["must_have", "should_have", "nice_to_have"] as const;

const testCase = z.object({
  name: text(200),
  type: z.enum(["unit", "integration", "e2e", "regression", "security", "performance"]),
  file: text(500),
  description: text(1000),
  pseudoCode: text(2000),
  priority: z.enum(PRIORITIES),
});

export const testPlanSchema = z.object({
  summary: text(1000),
  testCases: z.array(testCase).max(30),
  coverageSummary: text(500),
});

export async function planTests(
  subject: DiffSubject,
  most: number,
  given: Details,
  options: QuestionOptions,
) {
  const details = { ...given, "Most cases": most };
  const plan = await ask(subject, { instructions, details, schema: testPlanSchema }, options);
  const rank = ({ priority }: z.infer<typeof testCase>) => PRIORITIES.indexOf(priority);
  return {
    ...plan,
    testCases: plan.testCases.toSorted((a, b) => rank(a) - rank(b)).slice(0, most),
  };
}
