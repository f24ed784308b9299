import type { Finding } from "@codelens/findings";
import type { Prepared } from "../../input/read-input.js";
import { hasAddedLine } from "../../input/source-file.js";
import type { ReviewOptions } from "../../options.js";
import type { SuppressedFinding } from "../../report/report.js";
import { RULES } from "../rules.js";
import { baselineMatcher } from "./baseline.js";
import { formerFingerprints } from "./former-fingerprints.js";
import { commentsAt } from "./ignore-comment.js";

/** Takes out the findings that the project has accepted. Each stays in the report, under its own heading. */
export function suppress(
  all: readonly Finding[],
  { files, sources, warnings }: Prepared,
  { baseline, untrusted }: ReviewOptions,
): { findings: Finding[]; suppressed: SuppressedFinding[] } {
  const entryFor = baselineMatcher(baseline);
  const notes = new Set<string>();

  const formerByFile = new Map<string, (finding: Finding) => string[]>();
  function formerEntry(finding: Finding) {
    const { source } = files.get(finding.file);
    if (!source?.secrets.length || !baseline) return undefined;
    const former = formerByFile.get(finding.file) ?? formerFingerprints(source);
    formerByFile.set(finding.file, former);
    return former(finding).flatMap((fingerprint) => entryFor({ ...finding, fingerprint }) ?? [])[0];
  }

  function excuseOf(finding: Finding): Pick<SuppressedFinding, "by" | "reason"> | undefined {
    const { source } = files.get(finding.file);
    for (const { line, rules, reason, unknownRule } of source ? commentsAt(source, finding) : []) {
      const where = `The codelens-ignore comment at ${finding.file}:${line}`;
      if (unknownRule) {
        notes.add(
          `${where} has no effect: "${unknownRule}" is no rule. The rules are ${RULES.join(", ")}, and an analyzer's as tool/rule. A reason goes after " -- ".`,
        );
      } else if (rules.length === 0 || rules.includes(finding.rule.toLowerCase())) {
        const isNew = source?.added.has(line);
        const coversNew = source && hasAddedLine(source, finding);
        if (!untrusted || !(isNew || coversNew))
          return { by: isNew ? "new-comment" : "comment", reason };
        const fault = isNew ? "comes with this change" : "covers a line that this change adds";
        notes.add(`${where} ${fault}, so it has no effect until that is merged.`);
      }
    }
    const entry = entryFor(finding) ?? formerEntry(finding);
    return entry && { by: "baseline", reason: entry.reason };
  }

  const findings: Finding[] = [];
  const suppressed: SuppressedFinding[] = [];
  for (const finding of all) {
    const { fingerprint, rule, severity, file, line, title } = finding;
    const { by, reason } = excuseOf(finding) ?? {};
    const why = reason && { reason: sources.redact(reason) };
    if (by) suppressed.push({ fingerprint, rule, severity, file, line, title, by, ...why });
    else findings.push(finding);
  }
  warnings.push(...notes);
  return { findings, suppressed };
}
