import type { RelatedCode } from "@codelens/findings";
import { isTest } from "@codelens/git/paths";
import type { Comparison } from "../compare/comparison.js";
import { type DefinitionChange, editedLines } from "../compare/definition-changes.js";
import { excerpted } from "../compare/excerpts.js";
import { type Definition, isCallable } from "../facts/facts.js";
import { codeLinks, isSure } from "../resolve/links.js";
import { append, takeInTurn } from "../resolve/multimap.js";

const MAX_OF_FILE = { caller: 4, callee: 4, type: 2, test: 2 };
const MAX_DEFINITION_LINES = 16;
const MAX_FILES = 300;
const MAX_USES_OF_FILE = 40;
const MAX_CHARS = 2_000_000;

export interface User {
  path: string;
  line: number;
  /** The definition that holds the use. */
  holder?: Definition;
  isCall: boolean;
  /** A guess is no part of the reach, but a model may still learn from it. */
  isGuess: boolean;
}

interface Callee {
  /** The changed file that uses it. */
  from: string;
  path: string;
  definition: Definition;
}

/** What the changed lines call or name. Calls come first, and other files before the same one. */
export function findCallees(comparison: Comparison): Callee[] {
  const files = comparison.files
    .filter(({ after, file }) => after && !file.attributes?.generated)
    .sort((a, b) => Number(isTest(a.path)) - Number(isTest(b.path)))
    .slice(0, MAX_FILES)
    .map(({ path, file, language }) => ({ path, changed: new Set(editedLines(file, language)) }))
    .filter(({ changed }) => changed.size > 0);
  const known = new Map(
    files.flatMap(({ path }) => {
      const { facts } = comparison.parse("new", path);
      return facts ? [[path, facts]] : [];
    }),
  );
  const now = excerpted(comparison, { key: "callees", known, maxChars: MAX_CHARS });
  return files.flatMap(({ path: from, changed }) => {
    const file = now.project.file(from);
    const uses = (known.get(from)?.uses ?? [])
      .filter(([kind, , , at]) => kind !== "imports" && at.some((line) => changed.has(line)))
      .slice(0, MAX_USES_OF_FILE);
    if (!file || uses.length === 0) return [];
    const found = new Map<Definition, Callee>();
    for (const { path, symbol, lines } of codeLinks(now, file, uses).filter(isSure)) {
      const definition = now.project
        .file(path)
        ?.definitions.findLast(({ qualified }) => qualified === symbol);
      if (!definition || !lines.some((line) => changed.has(line))) continue;
      const isInSight = path === from && changed.has(definition.startLine);
      if (!isInSight && !definition.isLocal && definition.kind !== "namespace")
        found.set(definition, { from, path, definition });
    }
    const rank = ({ path, definition }: Callee) =>
      Number(path === from) + 2 * Number(!isCallable(definition.kind));
    return [...found.values()].sort((a, b) => rank(a) - rank(b));
  });
}

/** For each changed file the most relevant first: one of each relation, then a second of each. */
export function rankRelatedCode(
  users: Map<DefinitionChange, User[]>,
  callees: Callee[],
): RelatedCode[] {
  const lists = new Map<string, RelatedCode[][]>();
  // Those who use a definition of which more than the body changed are the likeliest to be wrong now.
  const risk = ({ aspects, lines }: DefinitionChange) =>
    aspects.has("added") ? 0 : lines.length + (aspects.size > 1 ? 1000 : 1);
  for (const [changed, all] of [...users].sort(([a], [b]) => risk(b) - risk(a))) {
    const rank = ({ path, isCall, isGuess }: User) =>
      Number(path === changed.path) + 2 * Number(!isCall) + 4 * Number(isGuess);
    const seen = new Set<string>();
    const distinct = all
      .toSorted((a, b) => rank(a) - rank(b))
      .filter(({ path, holder }) => seen.size < seen.add(`${path} ${holder?.qualified}`).size);
    const own = distinct.map((user) => fromUser(changed, user));
    append(lists, changed.path, own);
  }
  for (const callee of callees) append(lists, callee.from, [fromCallee(callee)]);
  return [...lists.values()].flatMap((own) => {
    const all = takeInTurn(own);
    return takeInTurn(
      Object.entries(MAX_OF_FILE).map(([relation, most]) =>
        all.filter((each) => each.relation === relation).slice(0, most),
      ),
    );
  });
}

function fromUser({ path: of, definition }: DefinitionChange, user: User): RelatedCode {
  const { path, line, holder, isGuess } = user;
  const first = holder?.startLine ?? Math.max(1, line - 2);
  return {
    of,
    relation: isTest(path) ? "test" : "caller",
    name: definition.qualified,
    ...(isGuess && { isGuess }),
    file: path,
    line,
    ranges: [
      [first, first],
      [Math.max(first, line - 2), Math.min(Math.max(holder?.endLine ?? Infinity, line), line + 5)],
    ],
  };
}

function fromCallee({ from, path, definition }: Callee): RelatedCode {
  const { qualified, kind, startLine, endLine } = definition;
  return {
    of: from,
    relation: isCallable(kind) ? "callee" : "type",
    name: qualified,
    file: path,
    line: startLine,
    ranges: [[startLine, Math.min(endLine, startLine + MAX_DEFINITION_LINES - 1)]],
  };
}
