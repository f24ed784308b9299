import { type Finding, isAtLeast } from "@codelens/findings";
import { lineKeys, restatesCheck } from "./merge.js";

/** What an analyzer's finding is called when its own words may quote the secret. */
export const SECRET_TITLE = "Possible hard-coded secret";

const MAX_NOTES = 8;
const STOP_WORD =
  /^(the|and|for|with|use|used|using|this|that|are|not|but|can|may|from|should|instead|possible|possibly|consider)$/;

/** Joins the analyzers' findings with the checks' and the model's. Of two alike, the more severe stays. */
export function mergeAnalyzed(all: readonly Finding[]): Finding[] {
  const reported = all.filter(({ source }) => source === "analyzer");
  const own = all.filter(({ source }) => source !== "analyzer");
  const copy = (finding: Finding) => ({ ...finding, evidence: [...finding.evidence] });
  const kept = new Set(own.map(copy));
  const byLine = new Map<string, Finding[]>();
  for (const finding of kept)
    for (const key of lineKeys(finding))
      if (!byLine.get(key)?.push(finding)) byLine.set(key, [finding]);

  for (const theirs of reported.map(copy)) {
    const duplicate = lineKeys(theirs)
      .flatMap((key) => byLine.get(key) ?? [])
      .find((ours) => kept.has(ours) && repeats(theirs, ours));
    // An analyzer says the same on every run, so it is preferred to a model.
    if (
      duplicate &&
      (duplicate.source !== "model" || !isAtLeast(theirs.severity, duplicate.severity))
    ) {
      absorb(duplicate, theirs);
      continue;
    }
    kept.add(theirs);
    if (!duplicate) continue;
    kept.delete(duplicate);
    absorb(theirs, duplicate);
  }
  return [...kept];
}

function repeats(theirs: Finding, ours: Finding): boolean {
  if (ours.rule === "secret") return theirs.title === SECRET_TITLE;
  if (ours.source !== "model") return restatesCheck(ours, theirs);
  const [, id] = splitRule(theirs);
  const namesRule =
    /[\d-]/.test(id) && `${ours.title} ${ours.explanation}`.split(/[^\w@/-]+/).includes(id);
  return namesRule || shareMostWords(theirs.title, ours.title);
}

export function splitRule({ rule }: Finding): [tool: string, id: string] {
  const slash = rule.indexOf("/");
  return [rule.slice(0, slash), rule.slice(slash + 1)];
}

/** Whether most words of the shorter stand in the longer. */
export function shareMostWords(a: string, b: string): boolean {
  const words = (text: string) =>
    new Set(
      text
        .toLowerCase()
        .match(/[\p{L}\d]{3,}/gu)
        ?.filter((word) => !STOP_WORD.test(word)),
    );
  const [first, second] = [words(a), words(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return a === b || (shared >= 2 && shared >= 0.7 * Math.min(first.size, second.size));
}

/** What is merged away stays as a note, so a wrong merge hides nothing. */
export function absorb(kept: Finding, other: Finding): void {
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
