import {
  ALSO_HERE,
  bySeverity,
  type Cause,
  count,
  type Finding,
  type Severity,
} from "@codelens/findings";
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

/** Those of a problem's findings that say the same, so that a view gives their words once. */
export interface Reason {
  /** Their title, where the problem has several. An explanation may say "it" for what that names. */
  subject?: string;
  explanation: string;
  findings: [Finding, ...Finding[]];
}

export function reasonsOf(findings: readonly Finding[]): Reason[] {
  const alike = groupBy(
    findings,
    ({ rule, title, explanation }) => `${rule} ${title} ${explanation}`,
  );
  const hasOneTitle = findings.every(({ title }) => title === findings[0]?.title);
  return Array.from(alike.values() as Iterable<Reason["findings"]>, (group) => {
    const [{ title, explanation }] = group;
    return {
      subject: hasOneTitle ? undefined : title,
      explanation,
      findings: group,
    };
  });
}

export const describeReason = ({ subject, explanation }: Reason) =>
  subject ? `${subject}. ${explanation}` : explanation;

/** The findings' own places, and then the further ones that their evidence lists. */
export const placesOf = (findings: readonly Finding[]): { file: string; line: number }[] => [
  ...findings,
  ...findings.flatMap(({ evidence }) => evidence.filter(({ note }) => note === ALSO_HERE)),
];

/** Such as "26 places in 12 files". */
export function extentOf(findings: readonly Finding[]): string {
  const places = placesOf(findings);
  return `${count(places.length, "place")} in ${count(new Set(places.map(({ file }) => file)).size, "file")}`;
}

/** The finding's own line of code, unless that is withheld. */
export const codeAt = ({ excerpt, line }: Finding): string | undefined =>
  excerpt?.lines[line - excerpt.startLine]?.trim() || undefined;
