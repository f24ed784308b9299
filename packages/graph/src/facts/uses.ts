import type { Syntax } from "../languages/language.js";
import type { Captures } from "./captures.js";
import type { Defined } from "./definitions.js";
import { asDeclared, type Expression, type Read, SELF } from "./expressions.js";
import {
  CALL,
  type Chain,
  isDistinctive,
  isName,
  leadsIntoProject,
  MODULE,
  NEW,
  UNKNOWN,
  type Use,
  type UseKind,
} from "./facts.js";

interface Site extends Expression {
  kind: UseKind;
}

const RANKS: Record<UseKind, number> = {
  documents: 0,
  references: 0,
  calls: 1,
  inherits: 2,
  imports: 3,
};

export interface UseOptions {
  syntax: Syntax;
  read: Read;
  imports: Expression[];
  /** Whether a name that the file does not bind can come from another file. */
  keepsFreeNames: boolean;
}

/** Every use that could lead to a definition, with equal ones joined. It also sets each class's bases. */
export function readUses(captures: Captures, defined: Defined, options: UseOptions): Use[] {
  const { scopes, definitions } = defined;
  const uses = new Map<string, Use>();
  for (const site of [...options.imports.map(asImport), ...sitesOf(captures, options.read)]) {
    const chain = scopes.chainOf(site);
    const isBare = site.chain.length === 1;
    // A variable is no use of the value that it was given, unless it only renames an import.
    const isVariable = isBare && scopes.bindingOf(site)?.isVariable;
    if (isVariable && !(chain[0]?.[0] === MODULE && chain.every(isName))) continue;
    const kind = kindOf(site, chain, options.syntax);
    const isGuessable =
      chain[0] === UNKNOWN && kind === "calls" && isDistinctive(chain.at(-1) ?? "");
    if (!isGuessable && !leadsIntoProject(chain, options.keepsFreeNames)) continue;

    const { within } = scopes.at(site.at);
    const holder = definitions[within];
    if (kind === "inherits" && holder) holder.bases = [...(holder.bases ?? []), chain];
    const key = `${kind} ${within} ${chain.join(" ")}`;
    const lines = uses.get(key)?.[3];
    if (!lines) uses.set(key, [kind, within, chain, [site.row + 1]]);
    else if (lines.at(-1) !== site.row + 1) lines.push(site.row + 1);
  }
  return [...uses.values()];
}

const asImport = (expression: Expression): Site => ({ ...expression, kind: "imports" });

/** One site for each name in the text: the name in `a.b()` is captured as a name, a member and a call. */
function sitesOf({ uses, bases, ignored }: Captures, read: Read): Site[] {
  const sites = new Map<number, Site>();
  const add = (expression: Expression | undefined, given: UseKind) => {
    if (!expression || ignored.has(expression.at)) return;
    const { at, row } = expression;
    const isCall = expression.chain.at(-1) === CALL || expression.chain.at(-1) === NEW;
    const chain = isCall ? expression.chain.slice(0, -1) : expression.chain;
    if (!isName(chain.at(-1) ?? CALL) || (!isCall && chain.length === 1 && chain[0] === SELF))
      return;
    const kind = isCall ? "calls" : given;
    const known = sites.get(at);
    const gain = known ? RANKS[kind] - RANKS[known.kind] || chain.length - known.chain.length : 1;
    if (gain > 0) sites.set(at, { chain, at, row, kind });
  };
  for (const node of uses) add(read(node), "references");
  for (const node of bases) add(asDeclared(read(node)), "inherits");
  return [...sites.values()].sort((a, b) => a.at - b.at);
}

function kindOf(
  { kind, chain: [written = ""] }: Site,
  [head = "", ...steps]: Chain,
  syntax: Syntax,
): UseKind {
  if (kind !== "references" || steps.length > 0) return kind;
  if (written[0] === MODULE) return "imports";
  return syntax.callsWithoutArguments?.(head) ? "calls" : kind;
}
