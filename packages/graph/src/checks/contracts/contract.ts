import type { GraphFinding } from "@codelens/findings";
import { compareText, uniqueBy } from "@codelens/findings/lists";
import type { Check, Comparison } from "../../compare/comparison.js";
import type { DefinitionChange } from "../../compare/definition-changes.js";
import { isOwnCode } from "../../compare/file-changes.js";
import { LIMITS, TOO_MANY_HITS } from "../../compare/limits.js";
import type { Contracts, TypeText } from "../../facts/contracts.js";
import type { Language } from "../../resolve/language.js";
import type { UseInText } from "../../resolve/reference-rules.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Entity, SourceFile } from "../../resolve/values.js";
import { BROKEN_REFERENCE } from "../references/break.js";

const LINES_ABOVE = 4;
const MAX_EVIDENCE = 5;

/** A place that relies on what a definition no longer promises. */
export type Breach = Omit<GraphFinding, "rule" | "severity"> &
  Partial<Pick<GraphFinding, "rule" | "severity">> &
  Pick<UseInText, "taken">;

export const contractsOf = ({ syntax }: Language): Contracts => syntax.shapes?.contracts ?? {};

/** Whether two files spell their types alike, which languages that call one another need not. */
export const spellAlike = (a: SourceFile, b: SourceFile) =>
  contractsOf(a.language) === contractsOf(b.language);

/** A check of the definitions that `isSuspect` picks, from the facts at hand. With none, it reads nothing. */
export function contractCheck(
  isSuspect: (change: DefinitionChange, contracts: Contracts) => boolean,
  find: (comparison: Comparison, changes: DefinitionChange[]) => Breach[],
): Check {
  return {
    ...BROKEN_REFERENCE,
    run(comparison) {
      const changes = comparison.files.flatMap(({ language, before, after, definitions }) =>
        language.references && before && after
          ? definitions.filter((each) => isSuspect(each, contractsOf(language)))
          : [],
      );
      if (changes.length === 0 || !comparison.change.tree) return [];
      return uniqueBy(find(comparison, changes), ({ file, line, title }) => file + line + title)
        .filter((breach) => isCertain(comparison, breach))
        .sort((a, b) => compareText(a.file, b.file) || a.line - b.line)
        .map(({ taken, ...breach }) => ({
          severity: "high",
          ...breach,
          evidence: breach.evidence.slice(0, MAX_EVIDENCE),
        }));
    },
  };
}

/** Neither a new syntax error makes its files unreliable, nor does the code expect the failure. */
function isCertain(comparison: Comparison, { file, line, evidence, taken }: Breach): boolean {
  const { old, now } = comparison;
  const isReliable = (path: string) =>
    now.isWhole(path) || now.facts(path)?.issue === old.facts(comparison.oldPathOf(path))?.issue;
  const near = now.lines(file).slice(Math.max(0, line - 1 - LINES_ABOVE), line);
  const use = {
    kind: "call",
    name: "",
    taken,
    near: near.join("\n"),
    text: now.text(file),
  } as const;
  return (
    [file, ...evidence.map((each) => each.file)].every(isReliable) &&
    !now.project.languageOf(file)?.references?.isExempt?.(use)
  );
}

export const textOf = (side: Snapshot, { file: { path }, definition }: Entity): TypeText => ({
  heading: definition.signature,
  body: side.body(path, definition).join("\n"),
  text: side.text(path),
});

/** The files that hold one of the words, as far as `isWanted` tells by their text. Others are not parsed. */
export function filesNaming(
  comparison: Comparison,
  words: Iterable<string>,
  isWanted: (text: string, word: string, contracts: Contracts) => boolean,
): string[] {
  const { now } = comparison;
  const found = new Set<string>();
  for (const [word, hits] of comparison.filesWith(words)) {
    const paths = hits.filter((path) => isOwnCode(path) && now.project.languageOf(path));
    comparison.stop(paths.slice(LIMITS.filesWithName), TOO_MANY_HITS);
    for (const path of paths.slice(0, LIMITS.filesWithName)) {
      const language = now.project.languageOf(path);
      const text = now.text(path);
      if (!text || !language || !isWanted(text, word, contractsOf(language))) continue;
      if (comparison.store.admit(path, text.length)) found.add(path);
      else comparison.stop([path], TOO_MANY_HITS);
    }
  }
  comparison.needs([...found]);
  return [...found];
}
