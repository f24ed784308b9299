import { bySeverity, count, type Finding, notChecked, type Severity } from "@codelens/findings";
import { groupBy, uniqueBy } from "@codelens/findings/lists";
import { inReportOrder } from "../findings/merge/merge.js";
import type { Gap } from "../reviewers/result.js";
import { extentOf, toProblems } from "./problems.js";
import { missedFiles, type Report, wasReviewed } from "./report.js";
import { changeRisk } from "./risk.js";
import { countBySeverity } from "./wording.js";

interface ReportData
  extends Omit<Report, "version" | "complete" | "summary" | "risk" | "belowMinSeverity"> {
  /** The severity of each finding below the minimum. They still count toward the risk. */
  hidden: Severity[];
}

/** Derives the risk, the summary and `complete`. A review and a merge of shards share it. */
export function finishReport({ hidden, ...facts }: ReportData): Report {
  const all = [...toProblems(facts.findings), ...hidden.map((severity) => ({ severity }))].sort(
    bySeverity,
  );
  const details = {
    risk: changeRisk(facts.files, all, facts.gaps, facts.reach),
    ...facts,
    // In one order, however the work was divided.
    dropped: facts.dropped.toSorted((a, b) =>
      (a.reason + a.title).localeCompare(b.reason + b.title, "en"),
    ),
    suppressed: uniqueBy(facts.suppressed, ({ fingerprint }) => fingerprint).sort(inReportOrder),
    belowMinSeverity: hidden.length,
  };
  return { version: 1, complete: facts.gaps.length === 0, summary: summarize(details), ...details };
}

/** The report as it would be without the findings that `isUnwanted` picks, such as dismissed ones. */
export function withoutFindings(report: Report, isUnwanted: (finding: Finding) => boolean): Report {
  const findings = report.findings.filter((finding) => !isUnwanted(finding));
  if (findings.length === report.findings.length) return report;
  const { version, complete, summary, risk, belowMinSeverity, ...facts } = report;
  // A report does not say how severe its hidden findings are.
  return finishReport({ ...facts, findings, hidden: Array(belowMinSeverity).fill("low") });
}

/** One gap for each reason. */
export function groupGaps(gaps: readonly Gap[]): Gap[] {
  return [...groupBy(gaps, ({ reason }) => reason).values()].map((group) => ({
    ...(group[0] as Gap),
    files: group.flatMap(({ files }) => files),
  }));
}

export const isCheckGap = ({ cause }: Gap) => cause === "check";

/** The gap of each file that went unreviewed. A later one replaces an earlier. */
export function gapsByFile(gaps: readonly Gap[]): Map<string, Gap> {
  const ofFiles = gaps.filter((gap) => !isCheckGap(gap));
  return new Map(
    ofFiles.flatMap((gap) => gap.files.map((path) => [path, { ...gap, files: [path] }])),
  );
}

type Details = Omit<Report, "version" | "complete" | "summary">;

/** The outcome in a few sentences. Many readers see nothing else, so it holds all that was left out. */
function summarize(report: Details): string {
  const { findings, gaps, usage, belowMinSeverity, dropped, suppressed, shard } = report;
  if (report.files.length === 0 && gaps.length === 0) return "There is no change to review.";
  const files = report.files.filter((file) => file.shard === shard?.index);
  const missed = missedFiles(report).size;
  const reviewed = files.filter(wasReviewed).length;
  const unread =
    usage.model === null ? 0 : files.filter(({ review }) => review === "static").length;
  const skipped = files.length - reviewed - missed;
  const others = findings.some(({ source }) => source === "analyzer") ? " and other analyzers" : "";
  const sentences = [
    gaps.length > 0 && describeIncomplete(report, missed, files.length),
    shard && `This is only shard ${shard.index}/${shard.count}.`,
    usage.model === null && `No model ran, only the built-in checks${others}.`,
    usage.isAgent && `The reviewer was ${usage.model}.`,
    findings.length > 0
      ? countFindings(findings)
      : reviewed > 0
        ? `No findings in the ${count(reviewed, "file")} reviewed.`
        : gaps.length === 0 && "Nothing was reviewed.",
    ...uncheckedSentences(report),
    unread > 0 && `The model did not read ${count(unread, "file")} with no changed lines.`,
    belowMinSeverity > 0 &&
      `${count(belowMinSeverity, "finding")} below the minimum severity not shown.`,
    dropped.length > 0 &&
      `${count(dropped.length, "finding")} dropped by the check against the code.`,
    suppressed.length > 0 && `${count(suppressed.length, "finding")} suppressed.`,
    skipped > 0 && `${count(skipped, "file")} skipped.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function countFindings(findings: readonly Finding[]): string {
  const problems = toProblems(findings);
  const inFiles = `in ${count(new Set(findings.map(({ file }) => file)).size, "file")}`;
  const severities = `(${countBySeverity(problems)})`;
  return problems.length === findings.length
    ? `${count(findings.length, "finding")} ${severities} ${inFiles}.`
    : `${count(problems.length, "problem")} ${severities}, at ${extentOf(findings)}.`;
}

function describeIncomplete({ gaps }: Details, missed: number, total: number): string {
  const causes = [
    missed > 0 && `${missed} of ${count(total, "file")} not reviewed`,
    gaps.some(isCheckGap) && "a check could not finish",
  ].filter(Boolean);
  return causes.length > 0 ? `Incomplete review: ${causes.join(", and ")}.` : "Incomplete review.";
}

function uncheckedSentences({ unchecked }: Details): string[] {
  return [...groupBy(unchecked, ({ check }) => check)].map(([check, entries]) => {
    const paths = new Set(entries.flatMap(({ files }) => files));
    return `${notChecked(check)} in ${count(paths.size, check === "all" ? "submodule" : "file")}.`;
  });
}
