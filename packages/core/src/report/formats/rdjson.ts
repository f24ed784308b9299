import type { Finding, Unchecked } from "@codelens/findings";
import type { SuppressedFinding } from "../../findings/suppress/suppress.js";
import type { Gap } from "../../reviewers/result.js";
import type { Report } from "../report.js";
import { describeSuppressed } from "../wording.js";
import { stringify } from "./json.js";
import { prose } from "./markdown-text.js";
import { findingMessage, gapMessage, uncheckedMessage } from "./plain-text.js";

const SEVERITY = { critical: "ERROR", high: "ERROR", medium: "WARNING", low: "INFO" } as const;

/** reviewdog's format. It has no field for a run's state, so each gap is a diagnostic, listed first. */
export function toRdjson(report: Report): string {
  return stringify({
    source: { name: report.complete ? "CodeLens" : "CodeLens (incomplete review)" },
    diagnostics: [
      ...report.gaps.map(gapDiagnostic),
      ...report.findings.map(toDiagnostic),
      ...report.suppressed.map(suppressedDiagnostic),
      ...(report.unchecked ?? []).map(uncheckedDiagnostic),
    ],
  });
}

function gapDiagnostic(gap: Gap) {
  return {
    message: prose(gapMessage(gap)),
    location: { path: gap.files[0] },
    severity: "ERROR",
    code: { value: "incomplete-review" },
  };
}

function uncheckedDiagnostic(entry: Unchecked) {
  return {
    message: prose(uncheckedMessage(entry)),
    location: { path: entry.files[0] },
    severity: "INFO",
    code: { value: "not-checked" },
  };
}

function suppressedDiagnostic(finding: SuppressedFinding) {
  return {
    message: prose(`Suppressed: ${describeSuppressed(finding)}`),
    location: { path: finding.file, range: { start: { line: finding.line } } },
    severity: "INFO",
    code: { value: "suppressed" },
  };
}

function toDiagnostic(finding: Finding) {
  const { file, line, endLine = line, fix } = finding;
  // Without columns a range means whole lines.
  const range = (start: number, end: number) => ({ start: { line: start }, end: { line: end } });
  return {
    // reviewdog posts the message as Markdown.
    message: findingMessage(finding).map(prose).join("\n\n"),
    location: { path: file, range: range(line, endLine) },
    severity: SEVERITY[finding.severity],
    code: { value: finding.rule },
    ...(fix && { suggestions: [{ range: range(fix.line, fix.endLine), text: fix.replacement }] }),
  };
}
