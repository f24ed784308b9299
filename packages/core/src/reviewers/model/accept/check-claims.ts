import type { Evidence, Finding, GraphEvidence } from "@codelens/findings";
import { anchor } from "../../../findings/anchor/anchor.js";
import { findingPlacer } from "../../../findings/anchor/place.js";
import { stopsParsing, tryFix } from "../../../findings/fixes/try-fix.js";
import type { ReviewInput } from "../../../input/read-input.js";
import type { SourceFile } from "../../../input/source-file.js";
import type { DroppedFinding } from "../../result.js";
import type { Answer } from "../brief/reply.js";

export interface CheckedClaims {
  /** Each with the places that it cited and that hold no such code. */
  findings: Map<Finding, string[]>;
  dropped: DroppedFinding[];
}

/** Turns the model's claims into findings, and drops those that the code does not bear out. */
export async function checkClaims(
  answers: readonly Answer[],
  { files, candidates, redact, maskKnown }: ReviewInput,
  parses: GraphEvidence["parses"],
): Promise<CheckedClaims> {
  // Several passes may well say the very same.
  const stated = answers.flatMap((answer) => answer.claims);
  const claims = [...new Map(stated.map((claim) => [JSON.stringify(claim), claim])).values()];
  const shown = new Set([
    ...candidates.map(({ file }) => file.path),
    ...answers.flatMap(({ reliesOn }) => reliesOn.map(([path]) => path)),
  ]);
  await files.open([
    ...shown,
    ...claims.flatMap(({ evidence = [] }) => evidence.map((e) => e.file)),
  ]);
  const placers = new Map<SourceFile, ReturnType<typeof findingPlacer>>();
  const tidy = (text: string) => redact(text).replace(/\s+/g, " ").trim();
  const dropped = answers
    .flatMap(({ malformed = [] }) => malformed)
    .map(({ title, reason }) => ({ title: tidy(title), reason: tidy(reason) }));
  const result: CheckedClaims = { findings: new Map(), dropped };

  for (const claim of claims) {
    const title = tidy(claim.title);
    const source = shown.has(claim.file) ? files.sendable(claim.file) : undefined;
    if (!source) {
      const reason = redact(`${claim.file.slice(0, 300)} is not among the files reviewed`);
      result.dropped.push({ title, reason });
      continue;
    }
    // A look-up may have shown that a value which the model quotes is a secret.
    const range = anchor(source, maskKnown(claim.quote), claim.line);
    if ("problem" in range) {
      result.dropped.push({ title, reason: range.problem });
      continue;
    }
    const evidence: Evidence[] = [];
    const missingEvidence: string[] = [];
    for (const { file, line, quote, note } of claim.evidence ?? []) {
      const cited = files.sendable(file);
      const found = cited && anchor(cited, quote, line);
      if (found && "line" in found) evidence.push({ file, line: found.line, note: redact(note) });
      else missingEvidence.push(redact(file.slice(0, 300)));
    }
    let fix = claim.fix && tryFix(source, range, { quote: claim.quote, ...claim.fix }, redact);
    if (fix && "fix" in fix && (await stopsParsing(source, fix.fix, parses)))
      fix = { fixRejected: "it would break the syntax" };
    const place = placers.get(source) ?? findingPlacer(source);
    placers.set(source, place);
    const finding: Finding = {
      ...place(claim.category, range),
      source: "model",
      severity: claim.severity,
      title,
      explanation: redact(claim.explanation),
      recommendation: redact(claim.recommendation),
      evidence,
      ...fix,
    };
    result.findings.set(finding, missingEvidence);
  }
  result.dropped = [
    ...new Map(result.dropped.map((each) => [JSON.stringify(each), each])).values(),
  ];
  return result;
}
