import type { ChangedFile } from "@codelens/git";
import type { DroppedFinding, FileReport, Finding, Gap, Report, Usage } from "../report/report.js";
import { isAtLeast } from "../report/severity.js";
import { summarize } from "../report/wording.js";
import { changeRisk } from "../risk/change-risk.js";
import type { Settings } from "../settings/settings.js";
import type { Verdict } from "../triage/triage.js";
import { mergeFindings } from "../verify/merge-findings.js";
import type { Prepared } from "./prepare.js";

/** What became of the files that triage passed on. */
export interface Outcome {
  verdicts: Map<string, Verdict>;
  findings: Finding[];
  dropped: DroppedFinding[];
  usage: Usage;
}

const NO_MODEL: Verdict = { review: "static", reason: "built-in checks only; no model ran" };

export function buildReport(prepared: Prepared, outcome: Outcome, settings: Settings): Report {
  const { minSeverity = "low", failOn = "none" } = settings;
  const all = mergeFindings(outcome.findings);
  // A finding that fails the run is never hidden.
  const findings = all.filter(
    ({ severity }) =>
      isAtLeast(severity, minSeverity) || (failOn !== "none" && isAtLeast(severity, failOn)),
  );
  const fixed = new Set(findings.filter((finding) => finding.fix).map((finding) => finding.file));
  const gaps = new Map<string, Gap>();

  const files = prepared.change.files.map((file): FileReport => {
    const { path } = file;
    const {
      gap: cause,
      code,
      ...verdict
    } = prepared.verdicts.get(path) ?? outcome.verdicts.get(path) ?? NO_MODEL;
    if (cause) {
      const gap = gaps.get(verdict.reason) ?? {
        cause,
        ...(code && { code }),
        reason: verdict.reason,
        files: [],
      };
      gaps.set(verdict.reason, gap);
      gap.files.push(path);
    }
    const contentHash = fixed.has(path) && prepared.sources.byPath.get(path)?.contentHash;
    return { ...describeFile(file), ...verdict, ...(contentHash && { contentHash }) };
  });

  const missed = new Set([...gaps.values()].flatMap((gap) => gap.files));
  const details = {
    risk: changeRisk(files, all, missed),
    change: describeChange(prepared),
    files,
    findings,
    dropped: outcome.dropped,
    belowMinSeverity: all.length - findings.length,
    failOn,
    gaps: [...gaps.values()],
    warnings: prepared.warnings.map(prepared.sources.redact),
    usage: outcome.usage,
  };
  return { version: 1, complete: gaps.size === 0, summary: summarize(details), ...details };
}

export function describeFile({ path, oldPath, status, additions, deletions }: ChangedFile) {
  return { path, ...(oldPath && { oldPath }), status, additions, deletions };
}

export function describeChange({ change, sources }: Prepared): Report["change"] {
  const { kind, base, head } = change;
  // It holds a commit's subject, which is the author's text like any other.
  return {
    kind,
    description: sources.redact(change.description),
    ...(base && { base }),
    ...(head && { head }),
  };
}
