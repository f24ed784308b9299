import { bySeverity, type Finding } from "@codelens/findings";
import { absorb, shareMostWords, splitRule } from "../../findings/merge/merge-analyzed.js";
import type { Imported } from "./to-findings.js";

/** A minified line may have thousands of findings. */
const MAX_COMPARED = 30;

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
    const duplicate =
      byFingerprint.get(fingerprint) ?? byFingerprint.get(alike?.finding.fingerprint ?? "");
    byFingerprint.set(fingerprint, duplicate ?? next);
    // One that is merged away may still be the link between two others.
    if (neighbours.length < MAX_COMPARED) byLine.set(`${line}:${file}`, [...neighbours, next]);
    if (duplicate) {
      absorb(duplicate.finding, next.finding);
      duplicate.proposal ??= next.proposal;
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
  const [[toolA, idA], [toolB, idB]] = [splitRule(a.finding), splitRule(b.finding)];
  if (toolA === toolB || a.isWholeFile !== b.isWholeFile) return false;
  if (a.isWholeFile) return idA === idB && a.finding.title === b.finding.title;
  return (
    (idA === idB && idA !== "unnamed") ||
    a.weaknesses.some((number) => b.weaknesses.includes(number)) ||
    shareMostWords(a.finding.title, b.finding.title)
  );
}
