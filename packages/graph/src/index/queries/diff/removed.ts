import type { Change, ChangedFile } from "@codelens/git";
import { importWord } from "../../../breaks/changed-names.js";
import { pathsOfSides } from "../../../change/side-paths.js";
import type { Sides } from "../../../change/sides.js";
import { type Definition, OWN } from "../../../facts/facts.js";
import { LANGUAGES, languageOf } from "../../../languages/languages.js";
import { symbolId } from "../edges.js";
import { type Target, toTarget } from "../targets.js";
import { type FormerCaller, formerCallers } from "./former-callers.js";

/** Files that are parsed for uses of removed code. */
const MAX_SUSPECTS = 400;

export interface Removals {
  /** With their old paths and lines. */
  removed: Target[];
  /** Indexes in `causedBy` count in `removed`. */
  formerCallers: FormerCaller[];
  omitted: number;
  /** Whether some users may have gone unseen. */
  isCut: boolean;
}

interface Options {
  maxFiles: number;
  maxTargets: number;
  /** Whether a file may be read and named. */
  isShown(path: string): boolean;
  signal?: AbortSignal;
}

/** The definitions that a change removes, and who used them. The index knows only the new side, so this reads git. */
export async function findRemovals(change: Change, sides: Sides, options: Options) {
  const { maxFiles, maxTargets, isShown, signal } = options;
  const shrunk = change.files.filter(
    ({ path, oldPath = path, status, kind, deletions }) =>
      status !== "added" &&
      kind === "text" &&
      deletions > 0 &&
      languageOf(oldPath) &&
      isShown(oldPath),
  );
  const all = await sides.settle(() =>
    shrunk.slice(0, maxFiles).flatMap((file) => removedFrom(file, sides)),
  );
  const kept = all.slice(0, maxTargets);
  const result: Removals = {
    removed: kept.map(({ path, definition }) => toTarget(path, definition)),
    formerCallers: [],
    omitted: all.length - kept.length,
    isCut: shrunk.length > maxFiles,
  };
  if (kept.length === 0 || !change.tree) return result;

  const families = new Set(kept.map(({ path }) => languageOf(path)?.language.rules));
  const extensions = LANGUAGES.filter(({ rules }) => families.has(rules)).flatMap(({ dialects }) =>
    dialects.flatMap((dialect) => dialect.extensions),
  );
  const words = [...new Set(kept.flatMap((each) => each.words))];
  const [listed, hits] = await Promise.all([
    change.tree.list(signal),
    change.tree.search(words, extensions, signal),
  ]);
  const paths = pathsOfSides(change, listed);
  // The search saw the new side, where a changed file may no longer hold the name.
  const changed = await sides.settle(() =>
    shrunk
      .map(({ path, oldPath = path }) => oldPath)
      .filter((path) => words.some((word) => sides.text("old", path)?.includes(word))),
  );
  const oldPathOf = new Map(change.files.map(({ path, oldPath }) => [path, oldPath]));
  const existed = new Set(paths.old);
  const suspects = [
    ...new Set([...changed, ...hits.map((path) => oldPathOf.get(path) ?? path).sort()]),
  ].filter((path) => existed.has(path) && isShown(path));

  const ids = kept.map(({ path, definition }) => symbolId(path, definition.qualified));
  const shown = { old: paths.old.filter(isShown), now: paths.now.filter(isShown) };
  result.formerCallers = await sides.settle(() =>
    formerCallers(
      { sides, files: change.files, paths: shown },
      suspects.slice(0, MAX_SUSPECTS),
      ids,
    ),
  );
  result.isCut ||= sides.isCut || suspects.length > MAX_SUSPECTS;
  return result;
}

/** A type that went stands for its members. */
function removedFrom({ path, oldPath = path, status }: ChangedFile, sides: Sides) {
  const before = sides.facts("old", oldPath)?.outline;
  const after = status === "deleted" ? undefined : sides.facts("new", path);
  if (!before || (status !== "deleted" && !after)) return [];
  // Code that is half typed hides definitions from the parser.
  const text = after?.issue ? sides.text("new", path) : undefined;
  const left = new Set(after?.outline.definitions.map(({ qualified }) => qualified));
  const gone = new Map<string, Definition>();
  for (const definition of before.definitions) {
    const { name, qualified, kind, isLocal } = definition;
    const isSymbol = !isLocal && kind !== "extension" && kind !== "namespace";
    if (isSymbol && !left.has(qualified) && !gone.has(qualified) && !text?.includes(name))
      gone.set(qualified, definition);
  }
  return [...gone.values()]
    .filter(({ name, qualified }) => !gone.has(qualified.slice(0, -name.length - 1)))
    .map((definition) => {
      const head = OWN + before.definitions.indexOf(definition);
      const aliases = before.exports.flatMap(([name, chain]) =>
        chain[0] !== head ? [] : /^(default|=)$/.test(name) ? importWord(oldPath) : name,
      );
      return { path: oldPath, definition, words: [definition.name, ...aliases] };
    });
}
