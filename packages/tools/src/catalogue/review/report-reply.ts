import { type Finding, SEVERITIES } from "@codelens/core";
import { type Block, blocksToMarkdown, reportSchema } from "@codelens/core/questions";
import { clip } from "@codelens/findings";
import * as z from "zod";
import { bareResult } from "../../calls/envelope.js";
import type { Tool } from "../../calls/tool.js";
import type { ReportPage } from "./report-pages.js";
import { type NumberedProblem, placeOf, reportBlocks } from "./report-view.js";

const pageSchema = (reportSchema as unknown as z.ZodObject).extend({
  problems: z.array(
    z.object({
      number: z.int(),
      id: z.string(),
      severity: z.enum(SEVERITIES),
      title: z.string(),
      file: z.string(),
      line: z.int(),
      findingCount: z.int(),
    }),
  ),
  next: z.string().optional(),
  cursor: z.string().optional(),
  omitted: z.record(z.string(), z.int()).optional(),
});

type ReportReply = Pick<
  Tool<z.ZodObject, ReportPage>,
  "result" | "replies" | "incomplete" | "view"
>;

/** How `review_changes` and `review_submit` answer. */
export function reportReply(errorCode: string): ReportReply {
  return {
    result: pageSchema,
    replies: bareResult<ReportPage>(errorCode, (given, warnings) => {
      const report = { ...given.report, warnings: [...warnings, ...given.report.warnings] };
      const page = { ...given, report };
      return { data: toData(page), text: blocksToMarkdown(toBlocks(page)) };
    }),
    incomplete: ({ outcome }) => outcome,
    view: toBlocks,
  };
}

function toBlocks({ report, problems, isPaged, rest }: ReportPage): Block[] {
  const [summary, ...details] = reportBlocks(report, isPaged ? problems : undefined);
  const next = rest ? [{ text: rest.next }] : [];
  return [summary as Block, ...(rest?.omitted.findings ? next : []), ...details, ...next];
}

/** Some hosts show the model only this, as JSON in the order of its keys. */
function toData({ report, problems, outcome, isPaged, rest }: ReportPage): object {
  const { complete, summary, gaps, warnings, findings, unchecked, risk, files, ...others } = report;
  const problemOf = new Map(
    problems.flatMap((problem) => problem.findings.map((finding) => [finding, problem])),
  );
  const told = new Map<string, Finding>();
  const toEntry = (finding: Finding) => {
    const { number, cause } = problemOf.get(finding) as NumberedProblem;
    const key = [number, finding.explanation, finding.recommendation].join("\n");
    if (!told.has(key)) told.set(key, finding);
    const short = isPaged && cause ? asPlace(finding, told.get(key) as Finding) : finding;
    const { severity, title, file, line, rule, explanation, recommendation, ...details } = short;
    return { severity, title, file, line, rule, explanation, recommendation, ...details };
  };
  const note = complete || outcome ? "" : " Only that makes `complete` false.";
  return {
    ...{ complete, summary: summary + note, ...rest, gaps, warnings },
    problems: problems.map(
      ({ number, id, severity, title, cause, findings: [first], findingCount }) => {
        const { file, line } = cause ?? first;
        return { number, id, severity, title: clip(title, 300), file, line, findingCount };
      },
    ),
    findings: findings.map(toEntry),
    ...{ unchecked, risk, ...others, files },
  };
}

/** One of a cause's places: its own line of code, and no words that `first` has said already. */
function asPlace(finding: Finding, first: Finding): Finding {
  const { excerpt, line, fix, evidence } = finding;
  const code = excerpt?.lines[line - excerpt.startLine];
  const place = {
    ...finding,
    excerpt: code === undefined ? undefined : { startLine: line, lines: [code] },
  };
  if (finding === first) return place;
  const same = `As at ${placeOf(first)}.`;
  const known = new Set(first.evidence.map(placeOf));
  // A fix is checked against its evidence before it is applied.
  const own = fix ? evidence : evidence.filter((item) => !known.has(placeOf(item)));
  return { ...place, explanation: same, recommendation: same, evidence: own };
}
