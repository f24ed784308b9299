import { bySeverity, type Finding, type Severity } from "@codelens/findings";
import type { Gap } from "../reviewers/result.js";
import type { Report } from "./report.js";
import { changeRisk } from "./risk.js";
import { summarize } from "./summary.js";

interface Facts
  extends Omit<Report, "version" | "complete" | "summary" | "risk" | "belowMinSeverity"> {
  /** The severity of each finding below the minimum. They still count toward the risk. */
  hidden: Severity[];
}

/** Works out all that follows from a report's facts. A review and a merge of shards share it. */
export function finishReport({ hidden, ...facts }: Facts): Report {
  const all = [...facts.findings, ...hidden.map((severity) => ({ severity }))].sort(bySeverity);
  const details = {
    risk: changeRisk(facts.files, all, facts.gaps, facts.reach),
    ...facts,
    // In one order, however the work was divided.
    dropped: facts.dropped.toSorted((a, b) =>
      (a.reason + a.title).localeCompare(b.reason + b.title, "en"),
    ),
    suppressed: [
      ...new Map(facts.suppressed.map((each) => [each.fingerprint, each])).values(),
    ].sort((a, b) => bySeverity(a, b) || a.file.localeCompare(b.file, "en") || a.line - b.line),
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
  const byReason = new Map<string, Gap>();
  for (const gap of gaps) {
    const group = byReason.get(gap.reason) ?? { ...gap, files: [] };
    byReason.set(gap.reason, group);
    group.files.push(...gap.files);
  }
  return [...byReason.values()];
}

export const isOfCheck = ({ cause }: Gap) => cause === "check";

/** The gap of each file that went unreviewed. A later one replaces an earlier. */
export function gapsByFile(gaps: readonly Gap[]): Map<string, Gap> {
  const ofFiles = gaps.filter((gap) => !isOfCheck(gap));
  return new Map(
    ofFiles.flatMap((gap) => gap.files.map((path) => [path, { ...gap, files: [path] }])),
  );
}
