import { SEVERITIES } from "@codelens/core";
import { clip } from "@codelens/findings";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { diffText, language, repository } from "../../inputs/diff.js";
import { overallRisk, riskOf, runDiffReview } from "./diff-review.js";
import { findingBlocks } from "./report-view.js";

const text = z.string();

const result = z.object({
  summary: text,
  overallRisk,
  findings: z.array(
    z.object({
      severity: z.enum(SEVERITIES),
      file: text,
      line: z.int(),
      title: text,
      explanation: text,
      recommendation: text,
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
    maxFindings: z.int().min(1).max(25).default(10),
  }),
  result,
  replies: envelope("E_REVIEW_DIFF", "json"),
  work: "model",

  run: (input, call) =>
    runDiffReview(input, call, (report): z.infer<typeof result> => {
      const { findings, files } = report;
      const cut =
        findings.length > input.maxFindings ? [`The first ${input.maxFindings} are listed.`] : [];
      return {
        summary: clip(
          [report.summary, ...cut, ...files.flatMap((file) => file.summary ?? [])].join(" "),
          2000,
        ),
        overallRisk: riskOf(report),
        findings: findings
          .slice(0, input.maxFindings)
          .map(({ severity, file, line, fix, ...words }) => ({
            severity,
            file,
            line,
            title: padded("Finding", words.title, 3),
            explanation: padded("Explanation", words.explanation, 10),
            recommendation: padded("Recommended", words.recommendation, 10),
            ...(fix && { fix }),
          })),
        testsNeeded: files
          .flatMap(({ path, testNeeded }) =>
            testNeeded ? [clip(`In ${path}: ${testNeeded}`, 300)] : [],
          )
          .slice(0, 12),
        dropped: report.dropped,
      };
    }),

  view: ({ summary, overallRisk, findings, testsNeeded }) => [
    { text: `${summary} Risk: ${overallRisk}.` },
    ...findings.flatMap(findingBlocks),
    { title: "Tests needed", list: testsNeeded },
  ],
});
