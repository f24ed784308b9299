import type { ChangedFile } from "@codelens/git";
import { type Definition, type Facts, isCallable, type Outline, OWN } from "../facts/facts.js";
import { acceptsAllOf } from "../facts/shapes.js";
import { languageOf } from "../languages/languages.js";
import type { Language } from "../resolve/language.js";
import { append } from "../resolve/multimap.js";
import { baseName, folderOf } from "../resolve/paths.js";

/** A word that a broken use has to hold, and what else has to stand in that use's file. */
export interface ChangedName {
  word: string;
  /** The module that the file has to import, or one that passes the name on. */
  home?: string;
  isDotted?: boolean;
  isMethod?: boolean;
  /** The only way to a member: the class of `__init__`, which most classes have, or a function. */
  owner?: string;
}

/** The word by which a file is imported. */
export function importWord(path: string): string {
  const stem = baseName(path).replace(/(\.d)?\.\w+$/, "");
  return /^(index|__init__)$/.test(stem) || /\.go$|\/mod\.rs$/.test(path)
    ? baseName(folderOf(path)) || stem
    : stem;
}

/** A type with no name goes by its holder alone, since another may be written before it. */
function byName(outline: Outline | undefined): Map<string, Definition[]> {
  const named = new Map<string, Definition[]>();
  for (const each of outline?.definitions ?? [])
    if (!each.isLocal) append(named, each.qualified, each);
  for (const each of outline?.unnamed ?? [])
    if (each.name || each.parameters) append(named, each.qualified.replace(/\{\d+\}/, "{}"), each);
  return named;
}

function exportsOf(outline: Outline | undefined): Map<string, string> {
  const sourceOf = ([head = "", ...steps]: string[]) =>
    `${head[0] === OWN ? outline?.definitions[Number(head.slice(1))]?.qualified : head} ${steps}`;
  return new Map(outline?.exports.map(([name, chain]) => [name, sourceOf(chain)]));
}

/** Whether a use of what `before` defines could fail on `after`. */
function isNarrowed(
  before: Definition[],
  after: Definition[] | undefined,
  language: Language,
): boolean {
  if (!after || after.length < before.length) return true;
  const hasKeywords = language.name === "python" || language.name === "php";
  const isKeptBy = (was: Definition, now: Definition) =>
    was.isDeclaration === now.isDeclaration &&
    (!was.parameters ||
      !now.parameters ||
      acceptsAllOf(was.parameters, now.parameters, hasKeywords));
  const gainsOverloads =
    after.some((each) => each.isDeclaration) && !before.some((each) => each.isDeclaration);
  return gainsOverloads || !before.every((was) => after.some((now) => isKeptBy(was, now)));
}

/** The words that any use which this file's change breaks has to hold. */
export function changedNames(
  { path, oldPath = path, status }: ChangedFile,
  earlier: Facts,
  facts: Facts | undefined,
): ChangedName[] {
  const language = languageOf(oldPath)?.language;
  if (!language) return [];
  const { rules } = language;
  const before = earlier.outline;
  const isMoved = rules.sharesFolder ? folderOf(oldPath) !== folderOf(path) : oldPath !== path;
  const isGone = status === "deleted" || isMoved || facts?.outline.namespace !== before.namespace;
  const after = isGone ? undefined : facts?.outline;
  const [old, now] = [byName(before), byName(after)];

  const isConstructor = ({ name }: Definition) => name === rules.constructorName;
  // The members of a type that went need no search of their own, unless its name may live on elsewhere.
  const hasOwner = ({ qualified, owner }: Definition) => {
    const [top = "", ...members] = qualified.split(/[.{]/);
    return (
      members.length === 0 || owner !== undefined || now.has(top) || (!isGone && !old.has(top))
    );
  };
  const narrowed = [...old].flatMap(([name, all]) =>
    isNarrowed(all, now.get(name), language) ? all.slice(0, 1) : [],
  );
  const gained = [...now].flatMap(([name, all]) =>
    old.has(name) ? [] : all.filter(isConstructor),
  );
  // Python alone always spells out the module that a name comes from, and the dot before a member.
  const isExplicit = language.name === "python";
  const atTop = (word: string): ChangedName => ({ word, home: isExplicit ? oldPath : undefined });
  // A type that is written in a function's heading or body is reached through that function.
  const functionOf = ({ qualified }: Definition) => {
    const [holder] = qualified.includes("{") ? (old.get(qualified.split("{")[0] ?? "") ?? []) : [];
    const isNamed = holder && !isConstructor(holder) && holder.name !== "default";
    return isNamed && isCallable(holder.kind) ? holder.name : undefined;
  };
  const names = [...narrowed.filter(hasOwner), ...gained].flatMap((each): ChangedName[] => {
    // A function type is called by the name of what holds it, and a constructor by that of its class.
    const [word = "", owner, outer] = each.qualified
      .replace(/\{\d+\}$/, "")
      .split(".")
      .reverse();
    if (owner === undefined) return [atTop(word)];
    const isSpecial = isConstructor(each) || /^__\w+__$/.test(word);
    const isMethod = each.kind === "method" && !isSpecial;
    const member = {
      word,
      isDotted: isExplicit,
      isMethod,
      owner: isSpecial ? owner : functionOf(each),
    };
    return isConstructor(each) ? [member, outer ? { word: owner } : atTop(owner)] : [member];
  });

  const exports = exportsOf(after);
  for (const [name, source] of exportsOf(before))
    if (exports.get(name) !== source) names.push(atTop(name.slice(name.lastIndexOf(".") + 1)));
  const imported = new Set(
    earlier.uses.flatMap(([kind, , chain]) => (kind === "imports" ? chain.slice(1) : [])),
  );
  for (const [name] of facts?.unbound ?? []) if (imported.has(name)) names.push(atTop(name));
  const lostWildcard = before.wildcards.some(
    ([, chain]) => !after?.wildcards.some(([, other]) => String(other) === String(chain)),
  );
  const words = names.map(({ word }) => word);
  const hasDefault = before.exports.some(
    ([name, [head = ""]]) =>
      name === "default" &&
      (words.includes(name) ||
        words.includes(before.definitions[Number(head.slice(1))]?.name ?? "")),
  );
  if (isGone || lostWildcard || hasDefault) names.push({ word: importWord(oldPath) });
  return names.filter(({ word }) => /^[\p{L}\p{N}_$.-]+$/u.test(word) && word !== "default");
}
