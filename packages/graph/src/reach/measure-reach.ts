import type { Reach, RelatedCode } from "@codelens/findings";
import { isTest } from "@codelens/git/paths";
import type { Comparison } from "../compare/comparison.js";
import { type DefinitionChange, holders } from "../compare/definition-changes.js";
import type { Use as WrittenUse } from "../facts/facts.js";
import { codeLinks, isSure } from "../resolve/links.js";
import { append } from "../resolve/multimap.js";
import { findCallees, rankRelatedCode, type User } from "./related-code.js";

const MAX_SYMBOLS = 20;
const MAX_USERS = 20;
/** The same with a model as without, so that both give one risk score. */
const SAMPLE = { maxFiles: 40, maxChars: 150_000 };

/** Follows the edited definitions to their users, and with `withContext` to what they use. */
export function measureReach(
  comparison: Comparison,
  withContext: boolean,
): { reach?: Reach; related: RelatedCode[] } {
  const hasCode = comparison.files.some(
    ({ path, after }) => after && (withContext || !isTest(path)),
  );
  if (!comparison.change.tree || !hasCode) return { related: [] };
  const { followed, rest } = comparison.edited();
  const { users, isCut } = findUsers(comparison, followed);
  return {
    reach: toReach(comparison, users, isCut || rest.length > 0),
    related: withContext ? rankRelatedCode(users, findCallees(comparison)) : [],
  };
}

function findUsers(comparison: Comparison, changes: DefinitionChange[]) {
  const users = new Map<DefinitionChange, User[]>();
  if (changes.length === 0) return { users, isCut: false };
  const { uses, files, now } = comparison.usesOf(changes, SAMPLE);
  const byTarget = new Map<string, DefinitionChange[]>();
  for (const each of changes) {
    const { path, definition, owner, language } = each;
    append(byTarget, `${path} ${definition.qualified}`, each);
    // A constructor is called by the name of its class.
    if (owner && [language.rules.constructorName, owner.name].includes(definition.name))
      append(byTarget, `${path} ${owner.qualified}`, each);
  }
  const byPath = new Map<string, WrittenUse[]>();
  for (const { site, written } of uses)
    if (written[0] !== "imports") append(byPath, site.file.path, written);

  for (const path of files) {
    const file = now.project.file(path);
    if (!file) continue;
    const holderOf = holders(file.definitions);
    for (const link of codeLinks(now, file, byPath.get(path) ?? [])) {
      const kind = { isCall: link.type === "calls", isGuess: !isSure(link) };
      for (const change of byTarget.get(`${link.path} ${link.symbol}`) ?? []) {
        const { startLine, endLine } = change.definition;
        for (const line of link.lines)
          if (path !== link.path || line < startLine || line > endLine)
            append(users, change, { path, line, holder: holderOf(line), ...kind });
      }
    }
  }
  return { users, isCut: now.isCut };
}

function toReach(
  comparison: Comparison,
  users: Map<DefinitionChange, User[]>,
  isCut: boolean,
): Reach {
  const symbols = [...users].flatMap(([{ path, definition }, all]) => {
    const outside = all
      .filter((user) => !user.isGuess && !comparison.isChanged(user.path))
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
