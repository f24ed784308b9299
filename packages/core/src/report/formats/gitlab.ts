import { shortHash } from "../../input/hash.js";
import type { Report } from "../report.js";
import { stringify } from "./json.js";
import { findingMessage, type Notice, noticesOf } from "./plain-text.js";

const SEVERITY = { critical: "critical", high: "major", medium: "minor", low: "info" } as const;

/** GitLab's Code Quality report. It has no field for a run's state, so each gap is an entry, listed first. */
export function toGitlab(report: Report): string {
  const { gaps, suppressed, unchecked } = noticesOf(report);
  return stringify([
    ...gaps.map((gap) => noticeEntry(gap, "blocker")),
    ...report.findings.map((finding) => ({
      description: findingMessage(finding).join(" — "),
      check_name: finding.rule,
      fingerprint: finding.fingerprint,
      severity: SEVERITY[finding.severity],
      location: { path: finding.file, lines: { begin: finding.line } },
    })),
    ...[...suppressed, ...unchecked].map((notice) => noticeEntry(notice, "info")),
  ]);
}

function noticeEntry({ rule, text, file = ".", line = 1, identity }: Notice, severity: string) {
  const fingerprint = shortHash(...identity);
  const location = { path: file, lines: { begin: line } };
  return { description: text, check_name: rule, fingerprint, severity, location };
}
