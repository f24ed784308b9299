import type { Finding } from "@codelens/findings";
import type { Report } from "../report.js";
import { stringify } from "./json.js";
import { prose } from "./markdown-text.js";
import { findingMessage, type Notice, noticesOf } from "./plain-text.js";

const SEVERITY = { critical: "ERROR", high: "ERROR", medium: "WARNING", low: "INFO" } as const;

/** reviewdog's format. It has no field for a run's state, so each gap is a diagnostic, listed first. */
export function toRdjson(report: Report): string {
  const { gaps, suppressed, unchecked } = noticesOf(report);
  return stringify({
    source: { name: report.complete ? "CodeLens" : "CodeLens (incomplete review)" },
    diagnostics: [
      ...gaps.map((gap) => noticeDiagnostic(gap, "ERROR")),
      ...report.findings.map(toDiagnostic),
      ...[...suppressed, ...unchecked].map((notice) => noticeDiagnostic(notice, "INFO")),
    ],
  });
}

function noticeDiagnostic({ rule, text, file, line }: Notice, severity: string) {
  const location = { path: file, range: line && { start: { line } } };
  return { message: prose(text), location, severity, code: { value: rule } };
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
