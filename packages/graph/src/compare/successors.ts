import { isCallable, scopeOf } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import { packageSources } from "../resolve/absence.js";
import { folderOf } from "../resolve/paths.js";
import type { Entity, SourceFile } from "../resolve/values.js";
import { hasWord, wordPattern } from "../resolve/word-pattern.js";
import type { Comparison } from "./comparison.js";

/** The share of a definition's lines that have to be kept for it to count as the same. */
const MIN_SIMILARITY = 0.5;

export const newPathOf = ({ differing }: Comparison, path: string) =>
  differing.find(({ oldPath, status }) => status === "renamed" && oldPath === path)?.path ?? path;

/** Where a file went, or all the files of a package. */
export function movedModule({ differing, old }: Comparison, was: string): string | undefined {
  const moves = differing.filter(({ status }) => status === "renamed");
  if (!old.project.hasFolder(was)) return moves.find(({ oldPath }) => oldPath === was)?.path;
  const sources = packageSources(old, was);
  const [folder, ...others] = new Set(
    sources
      .map((source) => moves.find(({ oldPath }) => oldPath === source)?.path)
      .map((path) => path && folderOf(path)),
  );
  return others.length === 0 ? folder : undefined;
}

/** Whether two definitions differ in little but their names. */
function isSame(comparison: Comparison, was: Entity, now: Entity): boolean {
  const [old, current] = [was.definition, now.definition];
  if (old.kind !== current.kind) return false;
  const names = new RegExp(`${wordPattern(old.name)}|${wordPattern(current.name)}`, "g");
  const normalize = (line: string) =>
    line.replace(names, "_").replace(/^\s*export |[,;]\s*$|\s+/g, "");
  if (normalize(old.signature) !== normalize(current.signature)) return false;
  const linesOf = (body: string[]) => body.map(normalize).filter((line) => /\w/.test(line));
  const before = linesOf(comparison.old.body(was.file.path, old));
  const after = new Set(linesOf(comparison.now.body(now.file.path, current)));
  // The heading is known to match, so it proves nothing of the body.
  const heading = normalize(old.signature);
  const rest = before.slice(1).filter((line) => !heading.includes(line));
  const compared = rest.length > 0 ? rest : before;
  return compared.filter((line) => after.has(line)).length >= MIN_SIMILARITY * compared.length;
}

/** The definition that is `was` under a new name, if there is exactly one. */
export function renamedTo(comparison: Comparison, was: Entity): Entity | undefined {
  const find = () => {
    const file = comparison.now.project.file(newPathOf(comparison, was.file.path));
    const siblingsIn = ({ all }: SourceFile) =>
      all.filter(
        ({ definition }) =>
          definition.name !== "" && scopeOf(definition) === scopeOf(was.definition),
      );
    const [before, after] = [siblingsIn(was.file), file ? siblingsIn(file) : []];
    const namesOf = (all: Entity[]) => new Set(all.map(({ definition }) => definition.name));
    const [had, has] = [namesOf(before), namesOf(after)];
    if (has.has(was.definition.name)) return undefined;
    const placeIn = (all: Entity[], one: Entity) =>
      all
        .slice(0, all.indexOf(one))
        .findLast(({ definition: { name } }) => had.has(name) && has.has(name))?.definition.name;
    // One line such as `name: string` says too little, unless it also stands in the same place.
    const isOneLine =
      !isCallable(was.definition.kind) && was.definition.startLine === was.definition.endLine;
    const matches = (old: Entity, now: Entity) =>
      !has.has(old.definition.name) &&
      !had.has(now.definition.name) &&
      isSame(comparison, old, now) &&
      (!isOneLine || placeIn(before, old) === placeIn(after, now));
    const [found, second] = after.filter((each) => matches(was, each));
    const isShared = found && before.some((each) => each !== was && matches(each, found));
    return second || isShared ? undefined : found;
  };
  return was.index < 0
    ? undefined
    : comparison.now.project.remember(`renamed ${was.file.path} ${was.index}`, find);
}

/** The definition that is `was` in another file, if there is exactly one. */
export function movedTo(comparison: Comparison, was: Entity): Entity | undefined {
  const { old, now, differing } = comparison;
  const { name, qualified } = was.definition;
  const find = () => {
    const [found, second] = differing.flatMap(({ path, status }) => {
      const isCandidate =
        status !== "deleted" &&
        languageOf(path)?.language.rules === was.file.language.rules &&
        hasWord(now.text(path), name) &&
        !old.project.file(path)?.symbols.has(name);
      const same =
        isCandidate &&
        now.project
          .file(path)
          ?.symbols.get(name)
          ?.find((each) => isSame(comparison, was, each));
      return same || [];
    });
    return second ? undefined : found;
  };
  return was.index < 0 || qualified !== name
    ? undefined
    : now.project.remember(`moved ${was.file.path} ${name}`, find);
}
