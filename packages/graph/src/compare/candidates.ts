import { takeInTurn } from "@codelens/findings/lists";
import { isTest } from "@codelens/git/paths";
import {
  type Chain,
  type Definition,
  type Facts,
  isCallable,
  OWN,
  qualify,
  WHOLE_MODULE,
} from "../facts/facts.js";
import { isLeftOut } from "../facts/file-kinds.js";
import { languageOf } from "../languages/languages.js";
import { isCommentLine, type Language, moduleWordOf } from "../resolve/language.js";
import { foldersAbove } from "../resolve/paths.js";
import { symbolsOf } from "../resolve/values.js";
import { wordPattern } from "../resolve/word-pattern.js";
import type { DefinitionChange } from "./definition-changes.js";
import { excerpted } from "./excerpts.js";
import { type FileChange, isOwnCode } from "./file-changes.js";
import { LIMITS } from "./limits.js";
import type { Pass } from "./pass.js";
import { filesNaming, type SearchName, usableWords } from "./word-hits.js";

export type { SearchName };

const topLevel = (
  { oldPath, language }: Pick<FileChange, "oldPath" | "language">,
  word: string,
): SearchName => ({
  word,
  module: language.references?.importers && { path: oldPath, language },
});

const searchable = (names: SearchName[]) =>
  names.filter(({ word }) => /^[\p{L}\p{N}_$.-]+[?!=]?$/u.test(word) && word !== "default");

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

/** The names by which other code reaches a definition, the most specific first. */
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
    return searchable([topLevel(file, word), ...module, ...otherNames(language, definition)]);
  }
  const isDotted = language.references?.importers !== undefined;
  if (definition.name === language.rules.constructorName)
    return searchable([
      outer ? { word: owner } : topLevel(file, owner),
      ...(language.rules.reopensClasses
        ? [{ word: "new", owner, isUnsearched: true }]
        : [{ word, isDotted, owner }]),
    ]);
  const isSpecial = language.references?.specialMethods?.test(word);
  return searchable([
    { word, isDotted, owner: isSpecial ? owner : functionAround(file, definition) },
    ...otherNames(language, definition),
  ]);
}

function otherNames(language: Language, definition: Definition): SearchName[] {
  const own = language.otherSpellings?.(definition) ?? [];
  const foreign = language.rules.foreignSpellings?.(definition.name) ?? [];
  return [
    ...own.map((word) => ({ word })),
    ...foreign.map((word) => ({ word, foreignTo: language })),
  ];
}

/** The other names under which these files export any of the words. */
export function aliasesIn({ now }: Pass, paths: string[], words: string[]): SearchName[] {
  const files = words.length > 0 ? paths.flatMap((path) => now.project.file(path) ?? []) : [];
  return files.flatMap((file) => {
    const module = { oldPath: file.path, language: file.language };
    // A default export goes by the name of its definition, or by that of its module.
    const namesOf = (chain: Chain) => {
      if (chain[1] !== "default") return qualify(file, chain).slice(-1);
      const site = { file, within: -1 };
      const source = now.evaluate(chain.slice(0, 1), site);
      return [
        ...symbolsOf(now.evaluate(chain, site)).map(({ definition }) => definition.name),
        ...(source && "module" in source ? [moduleWordOf(file.language, source.module)] : []),
      ];
    };
    const aliases = file.exports.filter(
      ([, chain]) => chain.length <= 2 && namesOf(chain).some((name) => words.includes(name)),
    );
    return searchable(
      aliases.map(([name]) =>
        name === "default"
          ? { word: moduleWordOf(file.language, file.path) }
          : topLevel(module, name),
      ),
    );
  });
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

const MAX_MODULES = 50;
/** A name that is in no more files than this is rare. */
const RARE = 40;
/** Parsing this many files costs about as much as filtering them by their text. */
const MAX_UNFILTERED = 6;
/** Enough to find a use among comments and imports, and among things of the same name. */
const MAX_LINES_OF_NAME = 4;

/** The files that may use any of the names. Beyond the limits, the least likely are left out. */
export function allCandidates(pass: Pass, changed: readonly FileChange[], names: SearchName[]) {
  const words = new Set(names.map(({ word }) => word));
  const wildcards = new Set(
    names.flatMap(({ module }) => module?.language.references?.importers?.wildcard ?? []),
  );
  const found = filesNaming(pass, names, wildcards);
  const hitsOf = (some: Set<string>) =>
    [...new Set([...some].flatMap((word) => found.get(word) ?? []))].filter(isOwnCode).sort();
  const hasRules = (path: string) => languageOf(path)?.language.references !== undefined;
  const hits = hitsOf(words);
  const withoutRules = hits.filter((path) => !hasRules(path));
  const moved = changed.flatMap(({ path, oldPath }) =>
    path !== oldPath && hasRules(oldPath) ? path : [],
  );
  const paths = [...new Set([...moved, ...hits.filter(hasRules)])];
  if (paths.length <= MAX_UNFILTERED)
    return { files: paths.sort(), byWord: found, withoutRules, leftOut: [] };

  const read = (some: string[]) =>
    some
      .slice(0, LIMITS.filesWithName)
      .map((path) => ({ path, text: "", ...pass.read("new", path) }));
  const all = read(paths);
  const passingOn = read(hitsOf(wildcards));
  if (pass.missing.size > 0) return undefined;
  const wordsIn = usableWords(names, [...all, ...passingOn]);
  const likely = all
    .map((hit) => ({ ...hit, words: wordsIn(hit) }))
    .filter(({ path, words, fault }) => words.length > 0 || pass.isChanged(path) || fault);

  const counts = new Map<string, number>();
  for (const word of likely.flatMap((hit) => hit.words))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const modules = [
    ...new Set(changed.map((file) => moduleWordOf(file.language, file.oldPath))),
  ].slice(0, MAX_MODULES);
  // A common name must not crowd out a rare one. Of its files, those that name a changed module come first.
  const rankOf = ({ path, text, words }: (typeof likely)[number]) => {
    if (pass.isChanged(path) || words.some((word) => (counts.get(word) ?? 0) <= RARE)) return 0;
    return modules.some((word) => text.includes(word)) ? 1 : 2;
  };
  const ranked = likely
    .map((each) => ({ ...each, rank: rankOf(each) }))
    .sort((a, b) => a.rank - b.rank || a.text.length - b.text.length);
  const [files, leftOut] = [[] as string[], paths.slice(LIMITS.filesWithName)];
  for (const { path, text } of ranked)
    (pass.store.admit(path, text.length) ? files : leftOut).push(path);
  const kept = new Set(files);
  for (const [word, all] of found)
    found.set(
      word,
      all.filter((path) => kept.has(path)),
    );
  return { files: files.sort(), byWord: found, withoutRules, leftOut };
}

/** The nearest files that hold each definition's word, on a side where only those lines are parsed. */
export function sampledCandidates(
  pass: Pass,
  words: ReadonlyMap<DefinitionChange, string>,
  { maxFiles, maxChars, known }: { maxFiles: number; maxChars: number; known: Map<string, Facts> },
) {
  const nearest = nearestCandidates(pass, words);
  const files = nearest.slice(0, maxFiles);
  const changes = [...words.keys()];
  const owners = changes.flatMap(({ definition }) => definition.qualified.split(".").slice(-2, -1));
  const linesOf = (path: string, text: string) => [
    ...firstLinesHolding(path, text, [...words.values(), ...owners]),
    ...changes.flatMap((each) => (each.path === path ? each.definition.startLine : [])),
  ];
  const now = excerpted(pass, { key: "sample", linesOf, known, first: files, maxChars });
  now.isCut ||= nearest.length > maxFiles;
  return { files, now };
}

function nearestCandidates(pass: Pass, words: ReadonlyMap<DefinitionChange, string>): string[] {
  const found = pass.filesWith(new Set(words.values()));
  return takeInTurn(
    Array.from(words, ([{ path: home, language, definition, owner }, word]) => {
      const isPrivate = language.syntax.listsExports && !definition.exported && !owner;
      const folders = foldersAbove(home);
      const distance = (path: string) =>
        path === home
          ? -1
          : folders.findIndex((folder) => !folder || path.startsWith(`${folder}/`));
      const ordered = (found.get(word) ?? [])
        .filter(
          (path) =>
            (!isPrivate || path === home) && languageOf(path)?.language.rules === language.rules,
        )
        .filter((path) => isOwnCode(path) && !isLeftOut(path))
        .sort((a, b) => distance(a) - distance(b));
      // Code and tests alternate, so that neither crowds the other out.
      return takeInTurn([ordered.filter((path) => !isTest(path)), ordered.filter(isTest)]);
    }),
  );
}

/** Each place where one of the words stands in a line of code. `before` is the text to its left. */
export function* mentionsIn(path: string, text: string, words: readonly string[]) {
  const language = languageOf(path)?.language;
  let [line, start, end] = [1, 0, text.indexOf("\n")];
  for (const { 0: word, index } of text.matchAll(new RegExp(wordPattern(...words), "g"))) {
    for (; end >= 0 && end < index; line++) {
      start = end + 1;
      end = text.indexOf("\n", start);
    }
    const before = text.slice(Math.max(start, index - 200), index);
    if (!isCommentLine(language, before + word)) yield { word, line, before };
  }
}

/** The first few lines of code that hold each word or an alias of it, and those that seem to define one. */
function firstLinesHolding(path: string, text: string, words: string[]): number[] {
  const aliasing = new RegExp(`${wordPattern(...words)} as (\\w+)`, "g");
  const aliases = Array.from(text.matchAll(aliasing), ([, alias = ""]) => alias);
  const counts = new Map<string, number>();
  const lines: number[] = [];
  for (const { word, line, before } of mentionsIn(path, text, [...words, ...aliases])) {
    const count = counts.get(word) ?? 0;
    const defines = /\b(def|class|function|func|fn|type|const|let|var|struct)\s+$/.test(before);
    if (count >= (defines ? 5 : 1) * MAX_LINES_OF_NAME) continue;
    lines.push(line);
    counts.set(word, count + 1);
  }
  return lines;
}
