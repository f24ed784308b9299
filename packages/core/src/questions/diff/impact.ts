import { SEVERITIES } from "@codelens/findings";
import * as z from "zod";
import instructions from "../../../prompts/questions/impact.md";
import { ask, type Details, type QuestionOptions, text } from "../ask/ask.js";
import type { DiffSubject } from "./diff-subject.js";

const CATEGORIES = [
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
  categories: z.array(z.enum(CATEGORIES)).max(10),
  breakingChanges: z.array(text(500)).max(10),
  affectedAreas: z.array(text(200)).max(20),
  severity: z.enum(SEVERITIES),
  rollbackComplexity: z.enum(["trivial", "moderate", "complex", "irreversible"]),
});

export function assessImpact(subject: DiffSubject, details: Details, options: QuestionOptions) {
  return ask(subject, { instructions, details, schema: impactSchema }, options);
}
