import type { Finding } from "@codelens/findings";
import { bySeverity, isAtLeast } from "@codelens/findings";
import { lineKeys, restatesCheck } from "../../findings/merge.js";
import { SECRET_TITLE } from "./describe-result.js";
import type { Imported } from "./to-findings.js";

// All this precedes the baseline and ignore comments, or accepting a finding would bring out its twin.

const MAX_NOTES = 8;
/** A minified line may have thousands of findings. */
const MAX_COMPARED = 30;
const FILLER =
  /^(the|and|for|with|use|used|using|this|that|are|not|but|can|may|from|should|instead|possible|possibly|consider)$/;

/** Leaves one finding for each rule on a line, and one for what several analyzers say alike. */
export function mergeAnalyzers(all: readonly Imported[]): Imported[] {
  const byFingerprint = new Map<string, Imported>();
  const byLine = new Map<string, Imported[]>();
  const kept: Imported[] = [];
  // In one order, however the reports were given.
  for (const next of all.toSorted((a, b) => inOrder(a.finding, b.finding))) {
    const { fingerprint, file, line } = next.finding;
    const neighbours = byLine.get(`${line}:${file}`) ?? [];
    const alike = neighbours.find((other) => agree(other, next));
    const twin =
      byFingerprint.get(fingerprint) ?? byFingerprint.get(alike?.finding.fingerprint ?? "");
    byFingerprint.set(fingerprint, twin ?? next);
    // One that is merged away may still be the link between two others.
    if (neighbours.length < MAX_COMPARED) byLine.set(`${line}:${file}`, [...neighbours, next]);
    if (twin) {
      absorb(twin.finding, next.finding);
      twin.proposal ??= next.proposal;
    } else kept.push(next);
  }
  return kept;
}

const inOrder = (a: Finding, b: Finding) =>
  bySeverity(a, b) ||
  compare(a.file, b.file) ||
  a.line - b.line ||
  compare(a.rule, b.rule) ||
  compare(a.title, b.title);

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

function agree(a: Imported, b: Imported): boolean {
  const [[toolA, idA], [toolB, idB]] = [partsOf(a.finding), partsOf(b.finding)];
  if (toolA === toolB || a.isWholeFile !== b.isWholeFile) return false;
  if (a.isWholeFile) return idA === idB && a.finding.title === b.finding.title;
  return (
    (idA === idB && idA !== "unnamed") ||
    a.weaknesses.some((number) => b.weaknesses.includes(number)) ||
    sayAlike(a.finding.title, b.finding.title)
  );
}

/** Joins the analyzers' findings with the checks' and the model's. Of two alike, the graver stays. */
export function mergeWithOwn(reported: readonly Finding[], own: readonly Finding[]): Finding[] {
  const copy = (finding: Finding) => ({ ...finding, evidence: [...finding.evidence] });
  const kept = new Set(own.map(copy));
  const byLine = new Map<string, Finding[]>();
  for (const finding of kept)
    for (const key of lineKeys(finding))
      if (!byLine.get(key)?.push(finding)) byLine.set(key, [finding]);

  for (const theirs of reported.map(copy)) {
    const twin = lineKeys(theirs)
      .flatMap((key) => byLine.get(key) ?? [])
      .find((ours) => kept.has(ours) && repeats(theirs, ours));
    // An analyzer says the same on every run, so it is preferred to a model.
    if (twin && (twin.source !== "model" || !isAtLeast(theirs.severity, twin.severity))) {
      absorb(twin, theirs);
      continue;
    }
    kept.add(theirs);
    if (!twin) continue;
    kept.delete(twin);
    absorb(theirs, twin);
  }
  return [...kept];
}

function repeats(theirs: Finding, ours: Finding): boolean {
  if (ours.rule === "secret") return theirs.title === SECRET_TITLE;
  if (ours.source !== "model") return restatesCheck(ours, theirs);
  const [, id] = partsOf(theirs);
  const namesRule =
    /[\d-]/.test(id) && `${ours.title} ${ours.explanation}`.split(/[^\w@/-]+/).includes(id);
  return namesRule || sayAlike(theirs.title, ours.title);
}

function partsOf({ rule }: Finding): [tool: string, id: string] {
  const slash = rule.indexOf("/");
  return [rule.slice(0, slash), rule.slice(slash + 1)];
}

/** Whether most words of the shorter stand in the longer. */
function sayAlike(a: string, b: string): boolean {
  const words = (text: string) =>
    new Set(
      text
        .toLowerCase()
        .match(/[\p{L}\d]{3,}/gu)
        ?.filter((word) => !FILLER.test(word)),
    );
  const [first, second] = [words(a), words(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return a === b || (shared >= 2 && shared >= 0.7 * Math.min(first.size, second.size));
}

/** What is merged away stays as a note, so a wrong guess hides nothing. */
function absorb(kept: Finding, other: Finding): void {
  const { file, line, rule, title, explanation, source } = other;
  if (!isAtLeast(kept.severity, other.severity)) kept.severity = other.severity;
  if (other.fix && !kept.fix && kept.rule !== "secret") {
    kept.fix = other.fix;
    delete kept.fixRejected;
  }
  if (rule === kept.rule && title === kept.title) return;
  const note =
    source === "model" ? `Also the model: ${title}. ${explanation}` : `Also ${rule}: ${title}`;
  if (kept.evidence.length < MAX_NOTES && !kept.evidence.some((item) => item.note === note))
    kept.evidence.push({ file, line, note });
}
