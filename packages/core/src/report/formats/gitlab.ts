import { hashOf } from "../../input/hash.js";
import type { Report } from "../report.js";
import { describeSuppressed } from "../wording.js";
import { stringify } from "./json.js";
import { findingMessage, gapMessage, uncheckedMessage } from "./plain-text.js";

const SEVERITY = { critical: "critical", high: "major", medium: "minor", low: "info" } as const;

/** GitLab's Code Quality report. It has no field for a run's state, so each gap is an entry, listed first. */
export function toGitlab({ gaps, findings, suppressed, unchecked = [] }: Report): string {
  const location = (path: string, begin: number) => ({ path, lines: { begin } });
  return stringify([
    ...gaps.map((gap) => ({
      description: gapMessage(gap),
      check_name: "incomplete-review",
      fingerprint: hashOf(gap.cause, gap.reason).slice(0, 16),
      severity: "blocker",
      location: location(gap.files[0] ?? ".", 1),
    })),
    ...findings.map((finding) => ({
      description: findingMessage(finding).join(" — "),
      check_name: finding.rule,
      fingerprint: finding.fingerprint,
      severity: SEVERITY[finding.severity],
      location: location(finding.file, finding.line),
    })),
    ...suppressed.map((finding) => ({
      description: `Suppressed: ${describeSuppressed(finding)}`,
      check_name: "suppressed",
      fingerprint: hashOf("suppressed", finding.fingerprint).slice(0, 16),
      severity: "info",
      location: location(finding.file, finding.line),
    })),
    ...unchecked.map((entry) => ({
      description: uncheckedMessage(entry),
      check_name: "not-checked",
      fingerprint: hashOf(entry.check, entry.reason).slice(0, 16),
      severity: "info",
      location: location(entry.files[0] ?? ".", 1),
    })),
  ]);
}
