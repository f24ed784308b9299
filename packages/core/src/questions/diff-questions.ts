import { bySeverity, SEVERITIES } from "@codelens/findings";
import * as z from "zod";
import answerPrompt from "../../prompts/questions/ask-change.md";
import breakingPrompt from "../../prompts/questions/breaking-changes.md";
import complexityPrompt from "../../prompts/questions/complexity.md";
import impactPrompt from "../../prompts/questions/impact.md";
import riskPrompt from "../../prompts/questions/risk.md";
import testPlanPrompt from "../../prompts/questions/test-plan.md";
import { bucketOf, FINDING_POINTS } from "../report/risk.js";
import { ask, askInFreeText, type Details, type QuestionOptions, text } from "./ask.js";
import type { DiffSubject } from "./diff-subject.js";

/** A question whose validated reply is the whole result. */
function question<T>(instructions: string, schema: z.ZodType<T>) {
  return (subject: DiffSubject, details: Details, options: QuestionOptions) =>
    ask(subject, instructions, schema, details, options);
}

export async function answerAboutChange(
  subject: DiffSubject,
  details: Details,
  options: QuestionOptions,
): Promise<string> {
  return subject.redact((await askInFreeText(subject, answerPrompt, details, options)).text);
}

const breakingChange = z.object({
  element: text(300),
  natureOfChange: text(500),
  consumerImpact: text(500),
  suggestedMitigation: text(500),
});

const breakingReply = z.object({ breakingChanges: z.array(breakingChange).max(20) });

export const breakingChangesSchema = breakingReply.extend({
  hasBreakingChanges: z.boolean(),
});

export async function findBreakingChanges(
  subject: DiffSubject,
  details: Details,
  options: QuestionOptions,
) {
  const { breakingChanges } = await ask(subject, breakingPrompt, breakingReply, details, options);
  return { hasBreakingChanges: breakingChanges.length > 0, breakingChanges };
}

export const complexitySchema = z.object({
  explanation: text(2000),
  timeComplexity: text(200),
  spaceComplexity: text(200),
  potentialBottlenecks: z.array(text(500)).max(10),
  isDegradation: z.boolean(),
});

export const assessComplexity = question(complexityPrompt, complexitySchema);

const IMPACT_CATEGORIES = [
  "breaking_change",
  "api_change",
  "schema_change",
  "config_change",
  "dependency_update",
  "security_fix",
  "deprecation",
  "performance_change",
  "bug_fix",
  "feature_addition",
] as const;

export const impactSchema = z.object({
  summary: text(1000),
  categories: z.array(z.enum(IMPACT_CATEGORIES)).max(10),
  breakingChanges: z.array(text(500)).max(10),
  affectedAreas: z.array(text(200)).max(20),
  severity: z.enum(SEVERITIES),
  rollbackComplexity: z.enum(["trivial", "moderate", "complex", "irreversible"]),
});

export const assessImpact = question(impactPrompt, impactSchema);

const riskReply = z.object({
  rationale: z.array(text(500, 8)).min(1).max(10),
  score: z.int().min(0).max(100),
});

export const riskSchema = riskReply.extend({ bucket: z.enum(SEVERITIES) });

/** The model's score, but never less than the built-in checks' findings call for. */
export async function scoreRisk(
  subject: DiffSubject,
  criticality: string,
  options: QuestionOptions,
) {
  const details = { "Deployment criticality": criticality };
  const reply = await ask(subject, riskPrompt, riskReply, details, options);
  const certain = subject.findings.toSorted(bySeverity).slice(0, 3);
  const score = Math.max(reply.score, ...certain.map(({ severity }) => FINDING_POINTS[severity]));
  const facts = certain.map(({ title, file, line }) => `${title}: ${file.slice(-400)}:${line}`);
  return { score, bucket: bucketOf(score), rationale: [...facts, ...reply.rationale].slice(0, 10) };
}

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
  const plan = await ask(subject, testPlanPrompt, testPlanSchema, details, options);
  const rank = ({ priority }: z.infer<typeof testCase>) => PRIORITIES.indexOf(priority);
  return {
    ...plan,
    testCases: plan.testCases.toSorted((a, b) => rank(a) - rank(b)).slice(0, most),
  };
}
