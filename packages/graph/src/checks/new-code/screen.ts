import { append } from "@codelens/findings/lists";
import type { Comparison } from "../../compare/comparison.js";
import { type Facts, isCallable, isName, MODULE, qualify, type Use } from "../../facts/facts.js";
import { Snapshot } from "../../resolve/snapshot.js";
import type { Mistake } from "./mistake.js";
import { type Homes, newFiles } from "./new-files.js";
import { newUsesIn, type Target } from "./new-uses.js";
import { sketchOf, wordsIn } from "./sketch.js";
import { suspectsIn } from "./suspects.js";

/** Each round follows a use one definition further: to a variable's type, or to a type's base. */
const MAX_ROUNDS = 4;
/** With more words than this, an excerpt is most of its file. */
const MAX_WORDS = 600;

/** The names along those of a file's uses that can lead into the project. */
function namesAlong(now: Snapshot, { change }: Target, facts: Facts | undefined, uses: Use[]) {
  const { path, language } = change;
  return uses.flatMap(([, , chain]) => {
    const [head = ""] = chain;
    const isOutside =
      head[0] === MODULE
        ? !now.project.remember(`${head} ${path}`, () =>
            language.rules.module(head.slice(1), path, now.project),
          )
        : language.references?.isBuiltIn(head);
    if (isOutside) return [];
    const steps = qualify(facts?.outline, chain).filter(
      (step) => isName(step) && step[0] !== MODULE,
    );
    return [steps.flatMap((step) => step.split("."))];
  });
}

/** The files in which excerpts could not clear every new use, each with the names in doubt. */
export function screen(
  comparison: Comparison,
  targets: Target[],
  homes: Homes,
): Map<Target, string[]> {
  const first = comparison.once("first words", () =>
    targets.flatMap((target) => {
      const { after, before } = target.change;
      const uses = after ? Object.values(newUsesIn(after, before, target)).flat() : [];
      return namesAlong(comparison.now, target, after, uses).flat();
    }),
  );
  if (!first) return new Map();
  let words = new Set(first);
  for (let round = 1; ; round++) {
    const outcome = comparison.once(`round ${round}`, () =>
      examine(comparison, targets, words, homes),
    );
    if (!outcome) return new Map();
    // A remembered round asks for no file again.
    for (const [path, fault] of outcome.faults) comparison.faults.set(path, fault);
    const more = new Set([...words, ...outcome.leads]);
    if (more.size === words.size || round === MAX_ROUNDS) return outcome.doubts;
    words = more;
  }
}

/** Where names are global, any file may hold another overload of what is called. */
function namesInDoubt(suspect: Mistake): string[] {
  if (suspect.kind !== "call") return suspect.kind === "module" ? [] : [suspect.name];
  const { file, definition } = suspect.callee.callee;
  return file.language.rules.hasGlobalNames ? definition.qualified.split(".").slice(-2) : [];
}

function examine(
  comparison: Comparison,
  targets: Target[],
  words: ReadonlySet<string>,
  homes: Homes,
) {
  const sketch = words.size <= MAX_WORDS ? sketchOf(comparison, targets, words, homes) : undefined;
  const now = sketch?.now ?? new Snapshot(newFiles(comparison, homes));
  const doubts = new Map<Target, string[]>();
  const unsettled = targets.flatMap((target) => {
    const { suspects, unsettled } = suspectsIn(comparison, now, target, target.change.before);
    if (suspects.length > 0) doubts.set(target, suspects.flatMap(namesInDoubt));
    return namesAlong(now, target, now.facts(target.change.path), unsettled);
  });
  const isWaiting = comparison.missing.size > 0;
  const leads = sketch && !isWaiting ? leadsOf(now, sketch.opened, unsettled) : [];
  return { doubts, leads, faults: [...comparison.faults] };
}

/** The names on the way of uses that led nowhere, and those of the types and functions that they lead to. */
function leadsOf(
  now: Snapshot,
  opened: Map<string, Facts | undefined>,
  unsettled: string[][],
): string[] {
  const leads = new Set(unsettled.flatMap((names) => names.slice(0, -1)));
  const headings = new Map<string, string[]>();
  for (const [path, facts] of opened)
    for (const { name, startLine, isLocal, kind } of facts?.outline.definitions ?? []) {
      const heading = isLocal ? "" : (now.lines(path)[startLine - 1] ?? "");
      // Of a function, only the type of its result leads on.
      append(
        headings,
        name,
        isCallable(kind) ? heading.replace(/\([^()]*\)(?=.*\w)/, " ") : heading,
      );
    }
  for (const name of leads)
    for (const heading of headings.get(name) ?? [])
      for (const word of wordsIn(heading))
        if (/^_*\p{Lu}/u.test(word) || heading.includes(`${word}(`)) leads.add(word);
  return [...unsettled.flat(), ...leads];
}
