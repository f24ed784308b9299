import { type Report, SEVERITIES } from "@codelens/core";
import { countBySeverity, fixAsDiff } from "@codelens/core/report";
import { clip, count } from "@codelens/findings";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { mostThatFit } from "../../calls/pages.js";
import { defineTool } from "../../calls/tool.js";
import { diffText, language, repository } from "../../inputs/diff.js";
import { overallRisk, riskOf, runDiffReview } from "./diff-review.js";
import {
  atMost,
  describeLeftOutFix,
  forReply,
  type NumberedProblem,
  numberProblems,
  placeLine,
  placeOf,
} from "./report-view.js";

const MAX_FINDINGS = 25;
const MAX_PLACES = 50;

const text = z.string();

const result = z.object({
  summary: text,
  overallRisk,
  omittedFindings: z.int().optional(),
  findings: z.array(
    z.object({
      severity: z.enum(SEVERITIES),
      file: text,
      line: z.int(),
      title: text,
      rule: text,
      explanation: text,
      recommendation: text,
      places: z.array(text).optional(),
      fix: z
        .object({ line: z.int(), endLine: z.int(), original: text, replacement: text })
        .optional(),
      fixRejected: text.optional(),
    }),
  ),
  testsNeeded: z.array(text),
  dropped: z.array(z.object({ title: text, reason: text })),
});

/** Clients rely on a minimum length, which a model's terse text may lack. */
const padded = (label: string, words: string, least: number) =>
  words.length < least ? `${label}: ${words || "none given"}` : words;

export const reviewDiff = defineTool({
  name: "review_diff",
  toolset: "review",
  description:
    "Find the defects in a diff that you hold as text, with no repository on disk. For work in this workspace, use review_changes.",
  input: z.strictObject({
    diff: diffText,
    repository: repository.describe("Its name, such as owner/repo."),
    language,
    focusAreas: z
      .array(z.string().min(2).max(80))
      .min(1)
      .max(12)
      .default(["security", "correctness", "regressions", "performance"]),
    maxFindings: z.int().min(1).max(MAX_FINDINGS).default(10),
  }),
  result,
  replies: envelope("E_REVIEW_DIFF", "json"),
  work: "model",

  run: (input, call) =>
    runDiffReview(input, call, (report) => {
      const problems = numberProblems(forReply(report, call).findings);
      const upTo = (amount: number) => toResult(report, problems, amount, input.maxFindings);
      const most = Math.min(problems.length, input.maxFindings);
      return upTo(mostThatFit(most, (amount) => call.fits(upTo(amount))));
    }),

  view: ({ summary, overallRisk, findings, testsNeeded }) => [
    { text: `${summary} Risk: ${overallRisk}.` },
    ...findings.flatMap(({ severity, title, rule, places = [], fix, fixRejected, ...finding }) => [
      { heading: `${severity.toUpperCase()}: ${title}` },
      { text: `\`${placeOf(finding)}\` (${rule}) ${finding.explanation}` },
      ...(places.length > 0 ? [{ code: places.join("\n") }] : []),
      { text: `Fix: ${finding.recommendation}` },
      ...(fix ? [{ code: fixAsDiff(fix).join("\n"), language: "diff" }] : []),
      ...(fixRejected ? [{ text: describeLeftOutFix(fixRejected) }] : []),
    ]),
    { title: "Tests needed", list: testsNeeded },
  ],
});

/** One finding for each of the first `amount` problems. */
function toResult(
  { summary, files, dropped, ...report }: Report,
  problems: NumberedProblem[],
  amount: number,
  maxFindings: number,
): z.infer<typeof result> {
  const omitted = problems.slice(amount);
  const remedy =
    amount === maxFindings && maxFindings < MAX_FINDINGS ? "raise maxFindings, or " : "";
  const cut = `This reply is cut: it lists ${amount} of ${count(problems.length, "problem")}. For the rest (${countBySeverity(omitted)}), ${remedy}call review_changes with this diff.`;
  const sentences = [summary, omitted.length > 0 && cut, ...files.map((file) => file.summary)];
  return {
    summary: clip(sentences.filter(Boolean).join(" "), 2000),
    overallRisk: riskOf(report),
    ...(omitted.length > 0 && { omittedFindings: omitted.length }),
    findings: problems.slice(0, amount).map(({ severity, title, cause, findings }) => {
      const { rule, file, line, explanation, recommendation, fix, fixRejected } = findings[0];
      return {
        severity,
        file,
        line,
        title: clip(padded("Finding", title, 3), 160),
        rule,
        explanation: padded("Explanation", explanation, 10),
        recommendation: padded("Recommended", recommendation, 10),
        ...(cause && { places: atMost(findings.map(placeLine), MAX_PLACES) }),
        ...(fix && { fix }),
        ...(fixRejected && { fixRejected }),
      };
    }),
    testsNeeded: files
      .flatMap(({ path, testNeeded }) =>
        testNeeded ? [clip(`In ${path}: ${testNeeded}`, 300)] : [],
      )
      .slice(0, 12),
    dropped: dropped.slice(0, MAX_FINDINGS),
  };
}
