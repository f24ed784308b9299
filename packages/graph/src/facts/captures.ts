import type { Expression } from "./expressions.js";
import type { DefinitionKind } from "./facts.js";
import type { Node } from "./node.js";
import { type Capture, type Query, runQuery } from "./query.js";
import type { ScopeKind } from "./scopes.js";

/** A name that a query found being introduced. */
export interface Declaration {
  /** `assigned` gives a new value to a name from this scope or an outer one. */
  kind: DefinitionKind | "local" | "typeParameter" | "assigned";
  node: Node;
  name: Node;
  type?: Node;
  value?: Node;
  owner?: Node;
  /** The collection that a loop takes it from. */
  items?: Node;
  /** A type that a comment or a convention gives. */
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
  declared: Map<number, Declaration>;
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
  ["scope.receiver", "receiver"],
]);

/** Groups a query's matches by the capture names that all languages share. */
export function collectCaptures(query: Query, nodes: Node[]): Captures {
  const found: Captures = {
    declared: new Map(),
    scopes: [],
    statements: [],
    uses: [],
    bases: [],
    returns: [],
    ignored: new Set(),
  };
  const unscoped = new Set<Node>();
  runQuery(query, nodes, (captures, pattern) => {
    for (const capture of captures) {
      const { name, node } = capture;
      if (name === "use") found.uses.push(node);
      else if (name === "local" || name.startsWith("define."))
        addDeclared(found.declared, capture, captures, pattern);
      else if (name === "base") found.bases.push(node);
      else if (name === "statement") found.statements.push(node);
      else if (name === "return") found.returns.push(node);
      else if (name === "ignore") found.ignored.add(node.startIndex);
      else if (name === "scope.none") unscoped.add(node);
      else if (SCOPE_KINDS.has(name))
        found.scopes.push({ node, kind: SCOPE_KINDS.get(name) as ScopeKind });
    }
  });
  if (unscoped.size > 0) found.scopes = found.scopes.filter(({ node }) => !unscoped.has(node));
  return found;
}

function addDeclared(
  all: Map<number, Declaration>,
  { name: capture, node }: Capture,
  captures: Capture[],
  pattern: number,
): void {
  const part = (wanted: string) => captures.find(({ name }) => name === wanted)?.node;
  const next: Declaration = {
    kind: capture.slice(capture.indexOf(".") + 1) as Declaration["kind"],
    node,
    name: part("name") ?? node,
    type: part("type"),
    value: part("value"),
    owner: part("owner"),
    items: part("items"),
    key: part("key"),
    usesName: false,
    pattern,
  };
  const known = all.get(next.name.startIndex) ?? next;
  // Several patterns may match one declaration. Their captures are merged, and the earlier wins.
  const first = known.pattern < pattern ? known : next;
  const second = first === next ? known : next;
  first.type ??= second.type;
  first.value ??= second.value;
  first.items ??= second.items;
  first.key ??= second.key;
  all.set(next.name.startIndex, first);
}
