import { append } from "@codelens/findings/lists";
import type { Binder } from "./binder.js";
import { CallSites } from "./call-sites.js";
import type { Captures } from "./captures.js";
import type { Literal } from "./contracts.js";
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
import type { Node } from "./node.js";
import type { Syntax } from "./syntax.js";

interface Site extends Expression {
  kind: UseKind;
  node?: Node;
  isKey?: true;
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
  keys: Expression[];
  /** Collects the lines of each unbound name. */
  unbound?: Map<string, number[]>;
  /** Whether a name that the file does not bind can come from another file. */
  keepsFreeNames: boolean;
}

/** Every use that could lead to a definition, with equal ones joined. It also sets each class's bases. */
export function readUses(captures: Captures, binder: Binder, options: UseOptions): Use[] {
  const { read } = options;
  const { ignored } = captures;
  const sites = new Map<number, Site>();
  captures.uses.forEach((node) => void addSite(sites, ignored, read(node), "references", node));
  captures.bases.forEach(
    (node) => void addSite(sites, ignored, asDeclared(read(node)), "inherits", node),
  );

  const uses = new Map<string, Use>();
  const contracts = options.syntax.shapes?.contracts;
  const calls = contracts && new CallSites(contracts, binder, read, options.keepsFreeNames);
  const add = (site: Site) => addUse(uses, site, binder, options, calls);
  options.imports
    .map(({ chain, at, row }): Site => ({ chain, at, row, kind: "imports", node: undefined }))
    .forEach(add);
  [...sites.values()].sort((a, b) => a.at - b.at).forEach(add);
  for (const key of options.keys) {
    // `const { a } = require("b")` is an import in all but its form.
    const isImport = key.chain.length === 2 && key.chain[0]?.[0] === MODULE;
    add({ ...key, kind: isImport ? "imports" : "references", isKey: true });
  }
  calls?.setUsages();
  binder.headings?.setSuperclasses(binder.scopes);
  return [...uses.values()];
}

/** The literals whose expected type could be one of the project's. */
export function readLiterals(
  root: Node,
  { scopes }: Binder,
  options: UseOptions,
): Literal[] | undefined {
  const written = options.syntax.shapes?.contracts?.literals?.(root, options.read);
  return written?.flatMap(({ node, expected, keys }) => {
    const chain = scopes.chainOf(expected);
    const { within } = scopes.at(node.startIndex);
    const literal = { chain, within, line: node.row + 1, keys };
    return leadsIntoProject(chain, options.keepsFreeNames) ? literal : [];
  });
}

/** One site for each name in the text: the name in `a.b()` is captured as a name, a member and a call. */
function addSite(
  sites: Map<number, Site>,
  ignored: Set<number>,
  expression: Expression | undefined,
  given: UseKind,
  node: Node,
): void {
  if (!expression || ignored.has(expression.at)) return;
  const written = expression.chain;
  const end = written.length - Number(written.length > 2 && written.at(-1) === UNKNOWN);
  const last = written[end - 1];
  const kind = last === CALL || last === NEW ? "calls" : given;
  const length = end - (kind === "calls" ? 1 : 0);
  const known = sites.get(expression.at);
  if (known && (RANKS[kind] - RANKS[known.kind] || length - known.chain.length) <= 0) return;
  if (!isName(written[length - 1] ?? CALL) || last === SELF) return;
  const chain = kind === "calls" ? written.slice(0, length) : written;
  sites.set(expression.at, { chain, at: expression.at, row: expression.row, kind, node });
}

function addUse(
  uses: Map<string, Use>,
  site: Site,
  { scopes, definitions }: Binder,
  options: UseOptions,
  calls: CallSites | undefined,
): void {
  const binding = scopes.bindingOf(site) ?? null;
  if (site.chain.length === 1 && site.kind === "references" && site.node)
    calls?.addReader(site.node, binding);
  // Reading a variable does not count as a use of its initializer, unless it is an alias of an import.
  const isVariable = site.chain.length === 1 && binding?.isVariable;
  if (isVariable && !binding.value) return;
  const chain = scopes.chainOf(site, binding);
  if (isVariable && !(chain[0]?.[0] === MODULE && chain.every(isName))) return;
  const kind = kindOf(site, chain, options.syntax);
  const isGuessable = chain[0] === UNKNOWN && kind === "calls" && isDistinctive(chain.at(-1) ?? "");
  const [root = ""] = chain;
  if (options.unbound && !binding && !options.keepsFreeNames && /^[\p{L}_$]/u.test(root))
    append(options.unbound, root, site.row + 1);
  if (!isGuessable && !leadsIntoProject(chain, options.keepsFreeNames)) return;

  const { within } = scopes.at(site.at);
  const holder = kind === "inherits" ? definitions[within] : undefined;
  if (holder) holder.bases = (holder.bases ?? []).concat([chain]);
  const key = `${kind} ${within} ${chain.join(" ")} ${site.isKey}`;
  const line = site.row + 1;
  const use: Use =
    uses.get(key) ?? (site.isKey ? [kind, within, chain, [], [], true] : [kind, within, chain, []]);
  uses.set(key, use);
  if (use[3].at(-1) !== line) use[3].push(line);
  const shape = kind === "calls" && site.node && options.syntax.shapes?.call(site.node);
  if (!shape || !site.node) return;
  const { items, ...counts } = shape;
  const call = { line, ...counts };
  calls?.addCall(call, site.node, items);
  use[4] ??= [];
  use[4].push(call);
}

function kindOf(site: Site, chain: Chain, syntax: Syntax): UseKind {
  if (site.kind !== "references" || chain.length > 1) return site.kind;
  if (site.chain[0]?.[0] === MODULE) return "imports";
  return syntax.callsWithoutArguments?.(chain[0] ?? "") ? "calls" : site.kind;
}
