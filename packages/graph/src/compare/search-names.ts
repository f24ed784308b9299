import { type Definition, isCallable, OWN, WHOLE_MODULE } from "../facts/facts.js";
import { type Language, moduleWordOf } from "../resolve/language.js";
import type { DefinitionChange } from "./definition-changes.js";
import type { FileChange } from "./file-changes.js";

/** A word that a use has to hold, and what else has to stand in that use's file. */
export interface SearchName {
  word: string;
  /** The module that the file has to import, or one that passes the name on. */
  module?: { path: string; language: Language };
  isDotted?: boolean;
  /** The only way to a member: its class, where most classes have the name, or a function. */
  owner?: string;
}

const topLevel = ({ oldPath, language }: FileChange, word: string): SearchName => ({
  word,
  module: language.references?.importers && { path: oldPath, language },
});

const searchable = (names: SearchName[]) =>
  names.filter(({ word }) => /^[\p{L}\p{N}_$.-]+$/u.test(word) && word !== "default");

/** The names by which other code reaches what a file no longer offers or imports. */
export function namesOfFile(file: FileChange): SearchName[] {
  const { lostExports, lostImports, lostWildcard, isMoved, language, oldPath } = file;
  const words = [
    ...lostExports.map((name) => name.slice(name.lastIndexOf(".") + 1)),
    ...lostImports,
  ];
  const isWhole = isMoved || lostWildcard || words.includes("default");
  return searchable([
    ...words.map((word) => topLevel(file, word)),
    ...(isWhole ? [{ word: moduleWordOf(language, oldPath) }] : []),
  ]);
}

/** The names by which other code reaches a definition, the most telling first. */
export function namesOfDefinition(file: FileChange, change: DefinitionChange): SearchName[] {
  const { language, before } = file;
  const { definition } = change;
  // A function type is called by the name of what holds it, and a constructor by that of its class.
  const [word = "", owner, outer] = definition.qualified
    .replace(/\{\d+\}$/, "")
    .split(".")
    .reverse();
  if (owner === undefined) {
    const isDefault = before?.outline.exports.some(
      ([name, [head = ""]]) =>
        (name === "default" || name === WHOLE_MODULE) &&
        head[0] === OWN &&
        before.outline.definitions[Number(head.slice(1))]?.name === word,
    );
    const module = isDefault ? [{ word: moduleWordOf(language, file.oldPath) }] : [];
    return searchable([topLevel(file, word), ...module]);
  }
  const isDotted = language.references?.importers !== undefined;
  if (definition.name === language.rules.constructorName)
    return searchable([outer ? { word: owner } : topLevel(file, owner), { word, isDotted, owner }]);
  const isSpecial = language.references?.specialMethods?.test(word);
  return searchable([
    { word, isDotted, owner: isSpecial ? owner : functionAround(file, definition) },
  ]);
}

/** A type that is written in a function's heading or body is reached through that function. */
function functionAround({ before, language }: FileChange, { qualified }: Definition) {
  if (!qualified.includes("{")) return undefined;
  const [name] = qualified.split("{");
  const holder = before?.outline.definitions.find(
    (each) => each.qualified === name && !each.isLocal,
  );
  const isNamed = holder && ![language.rules.constructorName, "default"].includes(holder.name);
  return isNamed && isCallable(holder.kind) ? holder.name : undefined;
}
