import type { Node, QueryMatch } from "web-tree-sitter";
import type { Expression } from "./expressions.js";
import type { DefinitionKind } from "./facts.js";
import type { ScopeKind } from "./scopes.js";

/** A name that a query found being introduced. */
export interface Declared {
  /** `assigned` gives a new value to a name from this scope or an outer one. */
  kind: DefinitionKind | "local" | "typeParameter" | "assigned";
  node: Node;
  name: Node;
  type?: Node;
  value?: Node;
  owner?: Node;
  /** The collection that a loop takes it from. */
  items?: Node;
  /** A type that is written in a comment. */
  documentedType?: Expression;
  /** Goes before the name, to tell it from another member of that name. */
  qualifier?: string;
  /** The member of `value` that a destructuring takes. */
  key?: Node;
  /** Set where the name is a use as well, as in `impl Name`. */
  usesName: boolean;
  pattern: number;
}

export interface Captures {
  /** By where their names start. */
  declared: Map<number, Declared>;
  scopes: { node: Node; kind: ScopeKind }[];
  statements: Node[];
  uses: Node[];
  bases: Node[];
  returns: Node[];
  /** Where names start that are not uses. */
  ignored: Set<number>;
}

const SCOPE_KINDS = new Map<string, ScopeKind>([
  ["scope", "block"],
  ["scope.closure", "closure"],
  ["scope.function", "function"],
]);

/** Sorts a query's matches by the capture names that all languages share (see docs/architecture.md). */
export function sortCaptures(matches: QueryMatch[]): Captures {
  const found: Captures = {
    declared: new Map(),
    scopes: [],
    statements: [],
    uses: [],
    bases: [],
    returns: [],
    ignored: new Set(),
  };
  matches.forEach(addMatch, found);
  return found;
}

function addMatch(this: Captures, match: QueryMatch): void {
  for (const { name, node } of match.captures) {
    if (name === "use") this.uses.push(node);
    else if (name === "local" || name.startsWith("define."))
      addDeclared(this.declared, match, name, node);
    else if (name === "base") this.bases.push(node);
    else if (name === "statement") this.statements.push(node);
    else if (name === "return") this.returns.push(node);
    else if (name === "ignore") this.ignored.add(node.startIndex);
    else if (SCOPE_KINDS.has(name))
      this.scopes.push({ node, kind: SCOPE_KINDS.get(name) as ScopeKind });
  }
}

function addDeclared(
  all: Map<number, Declared>,
  { captures, patternIndex }: QueryMatch,
  capture: string,
  node: Node,
): void {
  const part = (wanted: string) => captures.find(({ name }) => name === wanted)?.node;
  const next: Declared = {
    kind: capture.slice(capture.indexOf(".") + 1) as Declared["kind"],
    node,
    name: part("name") ?? node,
    type: part("type"),
    value: part("value"),
    owner: part("owner"),
    items: part("items"),
    key: part("key"),
    usesName: false,
    pattern: patternIndex,
  };
  const known = all.get(next.name.startIndex) ?? next;
  // Several patterns may each tell a part. Where they differ, the earlier one counts.
  const first = known.pattern < patternIndex ? known : next;
  const second = first === next ? known : next;
  first.type ??= second.type;
  first.value ??= second.value;
  first.items ??= second.items;
  first.key ??= second.key;
  all.set(next.name.startIndex, first);
}
