import type { Comparison } from "../../../compare/comparison.js";
import type { FileChange } from "../../../compare/file-changes.js";
import { OWN } from "../../../facts/facts.js";
import { moduleWordOf } from "../../../resolve/language.js";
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

/** The definitions that a change removes, and who used them. The index knows only the new side, so this reads git. */
export function findRemovals(comparison: Comparison, maxTargets: number): Removals {
  const all = comparison.files.flatMap((file) => removedFrom(comparison, file));
  const kept = all.slice(0, maxTargets);
  const words = [...new Set(kept.flatMap((each) => each.words))];
  const hits = [...comparison.filesWith(words).values()].flat();
  // The search saw the new side, where a changed file may no longer hold the name.
  const changed = comparison.files
    .map(({ oldPath }) => oldPath)
    .filter((path) => words.some((word) => comparison.old.text(path).includes(word)));
  const suspects = [
    ...new Set([...changed, ...hits.map((path) => comparison.oldPathOf(path)).sort()]),
  ].filter((path) => comparison.old.project.has(path) && comparison.old.project.languageOf(path));
  const ids = kept.map(({ path, definition }) => symbolId(path, definition.qualified));
  const callers = formerCallers(comparison, suspects.slice(0, MAX_SUSPECTS), ids);
  return {
    removed: kept.map(({ path, definition }) => toTarget(path, definition)),
    formerCallers: callers,
    omitted: all.length - kept.length,
    isCut: comparison.faults.size > 0 || suspects.length > MAX_SUSPECTS,
  };
}

/** A type that went stands for its members. */
function removedFrom(comparison: Comparison, change: FileChange) {
  const { path, oldPath, before, after, language, file } = change;
  if (!before || (file.status !== "deleted" && !after)) return [];
  // Code that is half typed hides definitions from the parser.
  const text = after?.issue ? comparison.now.text(path) : "";
  const gone = change.definitions
    .flatMap(({ aspects, definition }) => (aspects.has("gone") ? definition : []))
    .filter(
      ({ name, qualified, kind }) =>
        !["extension", "namespace"].includes(kind) &&
        !qualified.includes("{") &&
        !text.includes(name),
    );
  const names = new Set(gone.map(({ qualified }) => qualified));
  return gone
    .filter(({ name, qualified }) => !names.has(qualified.slice(0, -name.length - 1)))
    .map((definition) => {
      const head = OWN + before.outline.definitions.indexOf(definition);
      const aliases = before.outline.exports.flatMap(([name, chain]) =>
        chain[0] !== head
          ? []
          : /^(default|=)$/.test(name)
            ? moduleWordOf(language, oldPath)
            : name,
      );
      return { path: oldPath, definition, words: [definition.name, ...aliases] };
    });
}
