import { isTest } from "@codelens/git/paths";
import { isCallable } from "../facts/facts.js";
import { append } from "../resolve/multimap.js";
import type { Callee } from "./callees.js";
import type { ChangedDefinition } from "./changed-definitions.js";
import { takeInTurn, type User } from "./users.js";

const MAX_OF_FILE = { caller: 4, callee: 4, type: 2, test: 2 };
const MAX_DEFINITION_LINES = 16;

/** Code outside a file's diff that a reviewer of the file should see. */
export interface RelatedCode {
  /** The changed file. */
  of: string;
  relation: "caller" | "callee" | "type" | "test";
  /** The changed definition that it uses, or the definition that the change uses. */
  name: string;
  /** Set where only the name suggests the relation. */
  isGuess?: boolean;
  file: string;
  /** The use, or the first line of the definition. */
  line: number;
  ranges: [from: number, to: number][];
}

/** For each changed file the most relevant first: one of each relation, then a second of each. */
export function rankRelatedCode(
  users: Map<ChangedDefinition, User[]>,
  callees: Callee[],
): RelatedCode[] {
  const lists = new Map<string, RelatedCode[][]>();
  // Those who use a definition whose heading changed are the likeliest to be wrong now.
  const risk = ({ definition, lines, isNew }: ChangedDefinition) =>
    isNew ? 0 : lines.length + (lines.includes(definition.startLine) ? 1000 : 1);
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

function fromUser({ path: of, definition }: ChangedDefinition, user: User): RelatedCode {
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
