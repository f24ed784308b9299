import { bySeverity, type Cause, type Finding, type Severity } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import { isTest } from "@codelens/git/paths";

/** What a view tells as one thing, under one number: a finding, or all that one edit breaks. */
export interface Problem {
  /** The cause's id where there is one, or else the finding's fingerprint. */
  id: string;
  title: string;
  severity: Severity;
  /** The most severe first, and tests last. */
  findings: [Finding, ...Finding[]];
  /** Set where several findings share it. */
  cause?: Cause;
}

/** In the order of `findings`. A model's finding stands alone, since it has its own reasoning. */
export function toProblems(findings: readonly Finding[]): Problem[] {
  const groups = groupBy(
    findings,
    (finding) => (finding.source !== "model" && finding.cause?.id) || finding,
  );
  return Array.from(groups.values(), (group) => {
    const inOrder = group.toSorted(
      (a, b) => bySeverity(a, b) || Number(isTest(a.file)) - Number(isTest(b.file)),
    ) as Problem["findings"];
    const [{ fingerprint, title, severity, cause }] = inOrder;
    return cause && group.length > 1
      ? { id: cause.id, title: cause.title, severity, findings: inOrder, cause }
      : { id: fingerprint, title, severity, findings: inOrder };
  });
}

/** The finding's own line of code, unless that is withheld. */
export const codeAt = ({ excerpt, line }: Finding): string | undefined =>
  excerpt?.lines[line - excerpt.startLine]?.trim() || undefined;
