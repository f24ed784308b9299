import { bySeverity, type Finding } from "@codelens/findings";
import { lineNumbers } from "../../input/lines.js";

/** What a model says when it repeats a built-in check. */
const RESTATES: Record<string, RegExp> = {
  secret:
    /^(?=.*(secret|password|credential|token|\bkey))(?=.*(hard-?coded|committed|in (the )?(source|code)))/i,
  "conflict-marker": /conflict/i,
  "broken-reference":
    /no longer|removed|renamed|deleted|signature|argument|(not|n't) (exist|exported|defined|found)|no (exported|attribute|name)/i,
};

/** Leaves one finding for each defect and no two fixes for one line. The most severe comes first. */
export function mergeFindings(findings: readonly Finding[]): Finding[] {
  const isModel = (finding: Finding) => Number(finding.source === "model");
  const ordered = findings.toSorted((a, b) => isModel(a) - isModel(b) || bySeverity(a, b));
  const kept: Finding[] = [];
  const atLine = new Map<string, Finding[]>();
  for (const finding of ordered) {
    const keys = lineKeys(finding);
    const neighbours = [...new Set(keys.flatMap((key) => atLine.get(key) ?? []))];
    const duplicate = neighbours.find((other) => isSameDefect(other, finding));
    if (duplicate) {
      absorb(duplicate, finding, neighbours);
      continue;
    }
    const copy = { ...finding, evidence: [...finding.evidence] };
    if (copy.fix && neighbours.some((other) => other.fix)) {
      delete copy.fix;
      copy.fixRejected = "another fix changes the same lines";
    }
    kept.push(copy);
    // Analyzers' findings arrive merged, and one line may have thousands.
    if (copy.source === "analyzer" && !copy.fix) continue;
    for (const key of keys) if (!atLine.get(key)?.push(copy)) atLine.set(key, [copy]);
  }
  return kept.sort(
    (a, b) => bySeverity(a, b) || a.file.localeCompare(b.file, "en") || a.line - b.line,
  );
}

/** An analyzer's fix may change other lines than its finding's. */
export function lineKeys({ file, line, endLine = line, fix }: Finding): string[] {
  const lines = [...lineNumbers(line, endLine), ...(fix ? lineNumbers(fix.line, fix.endLine) : [])];
  return [...new Set(lines)].map((number) => `${number}:${file}`);
}

/** For two findings whose lines overlap. */
function isSameDefect(kept: Finding, other: Finding): boolean {
  if (kept.fingerprint === other.fingerprint) return true;
  if (other.source !== "model") return false;
  if (kept.source === "model") return haveSimilarTitles(kept, other);
  return restatesCheck(kept, other);
}

/** Whether a model or an analyzer says what a built-in check found on the same lines. */
export function restatesCheck(checked: Finding, other: Finding): boolean {
  if (checked.rule === "broken-reference" && !isAboutBreak(checked, other)) return false;
  return Boolean(RESTATES[checked.rule]?.test(other.title));
}

/** Any defect in a call may speak of an argument. */
function isAboutBreak(broken: Finding, { rule, source, title, explanation }: Finding): boolean {
  const name = /([^`./]+)`/.exec(broken.title.slice(broken.title.indexOf("`") + 1))?.[1] ?? "";
  const mayBe = source === "analyzer" || ["correctness", "compatibility"].includes(rule);
  return mayBe && (title + explanation).includes(name);
}

type Titled = Pick<Finding, "title">;

export function haveSimilarTitles(a: Titled, b: Titled): boolean {
  const words = ({ title }: Titled) => new Set(title.toLowerCase().match(/[\p{L}\d]{3,}/gu));
  const [first, second] = [words(a), words(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return a.title === b.title || shared / (first.size + second.size - shared) >= 0.5;
}

function absorb(kept: Finding, other: Finding, neighbours: Finding[]): void {
  if (kept.source !== "model") return;
  const sameLines = kept.line === other.line && kept.endLine === other.endLine;
  if (
    other.fix &&
    sameLines &&
    haveSimilarTitles(kept, other) &&
    !neighbours.some(({ fix }) => fix)
  ) {
    kept.fix = other.fix;
    delete kept.fixRejected;
  }
  // Two defects of one kind on one line share a fingerprint, so the second is kept as a note.
  const also = {
    file: other.file,
    line: other.line,
    note: `Also: ${other.title}. ${other.explanation}`,
  };
  for (const item of haveSimilarTitles(kept, other) ? other.evidence : [also, ...other.evidence]) {
    const isKnown = kept.evidence.some(
      ({ file, line, note }) => file === item.file && line === item.line && note === item.note,
    );
    if (!isKnown) kept.evidence.push(item);
  }
}
