import { groupBy } from "@codelens/findings/lists";
import { languageOf } from "../languages/languages.js";
import type { Language } from "../resolve/language.js";
import { hasWord, wordPattern } from "../resolve/word-pattern.js";
import type { Pass } from "./pass.js";

/** A word that a use has to hold, and what else has to stand in that use's file. */
export interface SearchName {
  word: string;
  /** The module that the file has to import, or one that re-exports the name. */
  module?: { path: string; language: Language };
  isDotted?: boolean;
  /** The only way to a member: its class, where most classes have the name, or a function. */
  owner?: string;
  /** Set where only the other languages that share names with this one spell it so. */
  foreignTo?: Language;
  /** Too common to search for. It counts only in the files that hold another of the names. */
  isUnsearched?: boolean;
}

/** The files that hold each word, less those in a language that does not spell the name so. */
export function filesNaming(
  pass: Pass,
  names: SearchName[],
  more: Set<string>,
): Map<string, string[]> {
  const isForeign = (path: string, to: Language) => {
    const language = languageOf(path)?.language;
    return language !== to && language?.rules === to.rules;
  };
  const mixed = [...new Set(names.flatMap(({ foreignTo }) => foreignTo ?? []))].filter((each) =>
    pass.now.paths.some((path) => isForeign(path, each)),
  );
  const byWord = groupBy(
    names.filter(
      ({ foreignTo, isUnsearched }) => !isUnsearched && (!foreignTo || mixed.includes(foreignTo)),
    ),
    ({ word }) => word,
  );
  const found = pass.filesWith([...byWord.keys(), ...more]);
  for (const [word, same] of byWord) {
    const spells = (path: string) =>
      same.some(({ foreignTo }) => !foreignTo || isForeign(path, foreignTo));
    found.set(word, found.get(word)?.filter(spells) ?? []);
  }
  return found;
}

type Hit = { path: string; text: string };

/** Tells by its text which of the names a file may use, since parsing it costs far more. */
export function usableWords(names: SearchName[], hits: Hit[]): (hit: Hit) => string[] {
  const byWord = groupBy(names, (name) => name.word);
  const anyName = new RegExp(`(\\.\\s*)?(${wordPattern(...byWord.keys())})`, "g");
  const languages = new Set(names.flatMap(({ module }) => module?.language ?? []));
  const finders = new Map(
    [...languages].map((each) => [each, each.references?.importers?.among(hits)]),
  );
  const exporters = new Map(
    names.map((name) => [
      name,
      name.module && finders.get(name.module.language)?.(name.word, name.module.path),
    ]),
  );
  return ({ path, text }) => {
    const isDotted = new Map<string, boolean>();
    for (const [, dot, word = ""] of text.matchAll(anyName))
      isDotted.set(word, isDotted.get(word) || dot !== undefined);
    const isUsable = (name: SearchName) =>
      (!name.isDotted || isDotted.get(name.word)) &&
      (!name.owner || hasWord(text, name.owner)) &&
      // A relative import names its package by where it stands.
      exporters
        .get(name)
        ?.some((module) => hasWord(text, module) || `/${path}`.includes(`/${module}/`)) !== false;
    return [...isDotted.keys()].filter((word) => byWord.get(word)?.some(isUsable));
  };
}
