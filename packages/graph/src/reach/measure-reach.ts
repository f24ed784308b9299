import { isTest } from "@codelens/git/paths";
import type { Sides } from "../change/sides.js";
import { findCallees } from "./callees.js";
import type { ChangedCode, ChangedDefinition } from "./changed-definitions.js";
import { Mentions, type SearchableTree } from "./mentions.js";
import { type RelatedCode, rankRelatedCode } from "./related-code.js";
import type { Workspace } from "./sliced-tree.js";
import { findUntested } from "./untested.js";
import { findUsers, type User, wordOf } from "./users.js";

const MAX_DEFINITIONS = 200;
const MAX_SYMBOLS = 20;
const MAX_USERS = 20;
/** The same with a model as without, so that both give one risk score. */
const USER_SEARCH = { maxFiles: 40, maxChars: 150_000 };

/** Who uses the changed code. Files that the change touches are not counted. */
export interface Reach {
  files: number;
  tests: number;
  /** Set when there may be more than were counted. */
  isLowerBound?: true;
  /** The most used first. */
  symbols: {
    name: string;
    file: string;
    line: number;
    /** One use in each file. */
    users: { file: string; line: number; isTest: boolean }[];
  }[];
}

export interface Measured {
  reach?: Reach;
  untested: { name: string; file: string; line: number }[];
  /** The files with changed definitions that were not followed. */
  unsearched: string[];
  related: RelatedCode[];
  warnings: string[];
}

/** Follows the changed definitions to their users and tests, and with `withContext` to what they use. */
export async function measureReach(
  outer: Omit<Workspace, "paths">,
  tree: SearchableTree,
  sides: Sides,
  code: ChangedCode,
  withContext: boolean,
): Promise<Measured> {
  const { change, signal } = outer;
  if ((withContext ? code.edited : code.files).length === 0)
    return { untested: [], unsearched: [], related: [], warnings: [] };
  const definitions = code.definitions.slice(0, MAX_DEFINITIONS);
  const changed = new Map(code.files.map(({ file, facts }) => [file.path, facts]));
  const known = new Map(
    code.files.flatMap(({ file, facts, isWhole }) => (isWhole ? [[file.path, facts]] : [])),
  );
  const texts = new Map([...changed.keys()].map((path) => [path, sides.text("new", path) ?? ""]));
  const mentions = new Mentions(tree, [...changed.keys()], signal);
  const [listed] = await Promise.all([tree.list(signal), mentions.search(definitions.map(wordOf))]);
  const deleted = new Set(change.files.flatMap((f) => (f.status === "deleted" ? f.path : [])));
  const workspace = { ...outer, paths: listed.filter((path) => !deleted.has(path)) };

  const tooCommon = definitions.filter((each) => mentions.tooCommon.has(wordOf(each)));
  const [{ users, isCut }, untested, callees] = await Promise.all([
    findUsers(workspace, definitions, { mentions, known, ...USER_SEARCH }),
    findUntested(workspace, definitions, mentions, { changed, facts: known, texts }),
    withContext ? findCallees(workspace, code, sides) : [],
  ]);
  const unsearched = [
    ...code.definitions.slice(MAX_DEFINITIONS).map(({ path }) => path),
    ...code.leftOut,
  ];
  return {
    reach: toReach(users, (path) => sides.isChanged(path), isCut || unsearched.length > 0),
    untested: untested.map(({ path, definition, lines }) => ({
      name: definition.qualified,
      file: path,
      line: lines[0] as number,
    })),
    unsearched,
    related: withContext ? rankRelatedCode(users, callees) : [],
    warnings: tooCommon.length > 0 ? [warnOfCommonNames(tooCommon)] : [],
  };
}

function warnOfCommonNames(definitions: ChangedDefinition[]): string {
  const names = definitions.map(({ definition, path }) => `${definition.qualified} (${path})`);
  const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
  return `The users of ${names.slice(0, 3).join(", ")}${more} were not counted: the name stands in too many places.`;
}

function toReach(
  users: Map<ChangedDefinition, User[]>,
  isChanged: (path: string) => boolean,
  isCut: boolean,
): Reach {
  const symbols = [...users].flatMap(([{ path, definition }, all]) => {
    const outside = all
      .filter((user) => !user.isGuess && !isChanged(user.path))
      .sort((a, b) => b.line - a.line);
    const own = [...new Map(outside.map((user) => [user.path, user.line]))]
      .map(([file, line]) => ({ file, line, isTest: isTest(file) }))
      .sort((a, b) => Number(a.isTest) - Number(b.isTest) || a.file.localeCompare(b.file, "en"));
    const { qualified: name, startLine: line } = definition;
    return own.length > 0 ? { name, file: path, line, users: own } : [];
  });
  const files = [...new Set(symbols.flatMap((symbol) => symbol.users.map(({ file }) => file)))];
  const tests = files.filter(isTest).length;
  return {
    files: files.length - tests,
    tests,
    ...(isCut && { isLowerBound: true }),
    symbols: symbols
      .sort((a, b) => b.users.length - a.users.length || a.name.localeCompare(b.name, "en"))
      .slice(0, MAX_SYMBOLS)
      .map((symbol) => ({ ...symbol, users: symbol.users.slice(0, MAX_USERS) })),
  };
}
