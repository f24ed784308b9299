import { bySeverity, SEVERITIES } from "@codelens/findings";
import * as z from "zod";
import instructions from "../../../prompts/questions/risk.md";
import { bucketOf, FINDING_POINTS } from "../../report/risk.js";
import { ask, type QuestionOptions, text } from "../ask/ask.js";
import type { DiffSubject } from "./diff-subject.js";

const schema = z.object({
  rationale: z.array(text(500, 8)).min(1).max(10),
  score: z.int().min(0).max(100),
});

export const riskSchema = schema.extend({ bucket: z.enum(SEVERITIES) });

/** The model's score, but never less than the built-in checks' findings call for. */
export async function scoreRisk(
  subject: DiffSubject,
  criticality: string,
  options: QuestionOptions,
) {
  const details = { "Deployment criticality": criticality };
  const reply = await ask(subject, { instructions, details, schema }, options);
  const certain = subject.findings.toSorted(bySeverity).slice(0, 3);
  const score = Math.max(reply.score, ...certain.map(({ severity }) => FINDING_POINTS[severity]));
  const facts = certain.map(({ title, file, line }) => `${title}: ${file.slice(-400)}:${line}`);
  return { score, bucket: bucketOf(score), rationale: [...facts, ...reply.rationale].slice(0, 10) };
}
