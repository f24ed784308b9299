import { isTest } from "@codelens/git/paths";
import { type Definition, type Facts, isName } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import { append } from "../resolve/multimap.js";
import { foldersAbove } from "../resolve/paths.js";
import { type ChangedDefinition, holders, isOwnCode } from "./changed-definitions.js";
import { isCommentLine } from "./comment-lines.js";
import type { Mentions } from "./mentions.js";
import { isSure, SlicedTree, type Workspace } from "./sliced-tree.js";

/** Enough to find a use among comments and imports, and among things of the same name. */
const MAX_LINES_OF_NAME = 4;

export interface User {
  path: string;
  line: number;
  /** The definition that holds the use. */
  holder?: Definition;
  isCall: boolean;
  /** A guess is no part of the reach, but a model may still learn from it. */
  isGuess: boolean;
}

export interface UserSearch {
  mentions: Mentions;
  known: ReadonlyMap<string, Facts>;
  maxFiles: number;
  maxChars: number;
}

/** The word by which other code names it: a constructor goes by its class. */
export function wordOf({ path, definition, owner }: ChangedDefinition): string {
  return owner && isConstructor(path, definition, owner) ? owner.name : definition.name;
}

function isConstructor(path: string, { name }: Definition, owner: Definition): boolean {
  return name === languageOf(path)?.language.rules.constructorName || name === owner.name;
}

/** The uses of each definition, in the nearest files that hold its name. */
export async function findUsers(
  workspace: Workspace,
  definitions: ChangedDefinition[],
  { mentions, known, maxFiles, maxChars }: UserSearch,
): Promise<{ users: Map<ChangedDefinition, User[]>; isCut: boolean }> {
  const words = new Set(definitions.map(wordOf));
  const owners = definitions.flatMap(({ owner, definition }) =>
    [owner?.name, definition.owner && definition.qualified.split(".")[0]].flatMap((n) => n ?? []),
  );
  const suspects = takeInTurn(definitions.map((each) => nearestFirst(each, mentions)));
  const chosen = suspects.slice(0, maxFiles);
  const tree = new SlicedTree(workspace, {
    known,
    maxChars,
    linesOf: (path, text) => [
      ...linesHolding(path, text, [...words, ...owners]),
      ...definitions.flatMap((each) => (each.path === path ? each.definition.startLine : [])),
    ],
    defining: (name) => [
      ...definitions.map(({ path }) => path),
      ...(mentions.of(name) ?? []).map(({ path }) => path).filter((path) => chosen.includes(path)),
    ],
  });

  const byTarget = new Map<string, ChangedDefinition[]>();
  for (const each of definitions) {
    const { path, definition, owner } = each;
    append(byTarget, `${path} ${definition.qualified}`, each);
    if (owner && isConstructor(path, definition, owner))
      append(byTarget, `${path} ${owner.qualified}`, each);
  }
  const users = await tree.settle((link) => {
    const found = new Map<ChangedDefinition, User[]>();
    for (const path of chosen) {
      const facts = tree.facts(path);
      if (!facts) continue;
      const named = (step: string) =>
        words.has(step) ||
        step === "default" ||
        words.has(facts.outline.definitions[Number(/^=(\d+)$/.exec(step)?.[1])]?.name ?? "");
      const uses = facts.uses.filter(
        ([kind, , chain]) =>
          kind !== "imports" && (named(chain.findLast(isName) ?? "") || chain.length === 1),
      );
      const holderOf = holders(facts.outline.definitions);
      for (const each of link(path, uses)) {
        const kind = { isCall: each.type === "calls", isGuess: !isSure(each) };
        for (const changed of byTarget.get(`${each.path} ${each.symbol}`) ?? []) {
          const { startLine, endLine } = changed.definition;
          for (const line of each.lines)
            if (path !== each.path || line < startLine || line > endLine)
              append(found, changed, { path, line, holder: holderOf(line), ...kind });
        }
      }
    }
    return found;
  });
  const isCut = tree.isCut || suspects.length > maxFiles;
  return { users, isCut: isCut || [...words].some((word) => !mentions.of(word)) };
}

/** Code and tests alternate, so that neither crowds the other out. */
function nearestFirst(changed: ChangedDefinition, mentions: Mentions): string[] {
  const { path: home, definition, owner } = changed;
  const { rules, syntax } = languageOf(home)?.language ?? {};
  const isPrivate = syntax?.listsExports && !(owner ?? definition).exported && !owner;
  const paths = new Set(mentions.of(wordOf(changed))?.map(({ path }) => path));
  const folders = foldersAbove(home);
  const distance = (path: string) =>
    path === home ? -1 : folders.findIndex((folder) => !folder || path.startsWith(`${folder}/`));
  const ordered = [...paths]
    .filter((path) => isOwnCode(path) && languageOf(path)?.language.rules === rules)
    .filter((path) => !isPrivate || path === home)
    .sort((a, b) => distance(a) - distance(b));
  return takeInTurn([ordered.filter((path) => !isTest(path)), ordered.filter(isTest)]);
}

/** The first of each list, then the second of each, and so on, without repeats. */
export function takeInTurn<T>(lists: T[][]): T[] {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item))];
}

function wordPattern(words: string[], after = ""): RegExp {
  const escaped = [...new Set(words)].map((word) => word.replace(/\W/g, "\\$&"));
  return new RegExp(`(?<![\\w$])(?:${escaped.join("|")})(?![\\w$])${after}`, "g");
}

/** The first few lines of code that hold each word or an alias of it, and every line that seems to define one. */
function linesHolding(path: string, text: string, words: string[]): number[] {
  const aliases = Array.from(
    text.matchAll(wordPattern(words, " as (\\w+)")),
    ([, alias]) => `${alias}`,
  );
  const pattern = wordPattern([...words, ...aliases]);
  const counts = new Map<string, number>();
  const lines: number[] = [];
  let [line, start] = [1, 0];
  for (const { 0: word, index } of text.matchAll(pattern)) {
    for (let end = text.indexOf("\n", start); end >= 0 && end < index; line++) {
      start = end + 1;
      end = text.indexOf("\n", start);
    }
    const before = text.slice(Math.max(start, index - 200), index);
    if (isCommentLine(path, before + word)) continue;
    const count = counts.get(word) ?? 0;
    const defines = /\b(def|class|function|func|fn|type|const|let|var|struct)\s+$/.test(before);
    if (count < MAX_LINES_OF_NAME || (defines && count < 5 * MAX_LINES_OF_NAME)) {
      lines.push(line);
      counts.set(word, count + 1);
    }
  }
  return lines;
}
