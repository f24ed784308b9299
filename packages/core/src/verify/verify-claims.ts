import type { Claim } from "../ask/reply.js";
import type { DroppedFinding, Evidence, Finding } from "../report/report.js";
import { findingPlacer } from "../source/place-finding.js";
import type { SourceFile } from "../source/source-file.js";
import { anchor } from "./anchor.js";
import { tryFix } from "./try-fix.js";

/** Turns the model's claims into findings, and drops those that the code does not bear out. */
export function verifyClaims(
  claims: readonly Claim[],
  shown: readonly SourceFile[],
  redact: (text: string) => string,
): { findings: Finding[]; dropped: DroppedFinding[] } {
  const files = new Map(
    shown.map((source) => [source.file.path, { source, place: findingPlacer(source) }]),
  );
  const findings: Finding[] = [];
  const dropped: DroppedFinding[] = [];

  const checkEvidence = ({
    file,
    line,
    quote,
    note,
  }: NonNullable<Claim["evidence"]>[number]): Evidence[] => {
    const source = files.get(file)?.source;
    const found = source && anchor(source, quote, line);
    return found && "line" in found ? [{ file, line: found.line, note: redact(note) }] : [];
  };

  for (const claim of claims) {
    const title = redact(claim.title).replace(/\s+/g, " ").trim();
    const file = files.get(claim.file);
    if (!file) {
      dropped.push({
        title,
        reason: redact(`${claim.file.slice(0, 300)} is not among the files reviewed`),
      });
      continue;
    }
    const range = anchor(file.source, claim.quote, claim.line);
    if ("problem" in range) {
      dropped.push({ title, reason: range.problem });
      continue;
    }
    findings.push({
      ...file.place(claim.category, range),
      source: "model",
      severity: claim.severity,
      title,
      explanation: redact(claim.explanation),
      recommendation: redact(claim.recommendation),
      evidence: (claim.evidence ?? []).flatMap(checkEvidence),
      ...(claim.fix && tryFix(file.source, range, { quote: claim.quote, ...claim.fix }, redact)),
    });
  }
  return { findings, dropped };
}
