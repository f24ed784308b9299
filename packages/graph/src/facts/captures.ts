import type { Node, QueryMatch } from "web-tree-sitter";
import type { DefinitionKind } from "./facts.js";

/** A name that a query found being introduced. */
export interface Declared {
  kind: DefinitionKind | "local" | "typeParameter";
  node: Node;
  name: Node;
  type?: Node;
  value?: Node;
  owner?: Node;
  /** The member of `value` that a destructuring takes. */
  key?: Node;
  /** Set where the name is a use as well, as in `impl Name`. */
  usesName?: boolean;
  pattern: number;
}

export interface Captures {
  declared: Declared[];
  scopes: { node: Node; hidesSelf: boolean; isFunction: boolean }[];
  returns: Node[];
  statements: Node[];
  uses: Node[];
  bases: Node[];
  /** Where names start that are not uses. */
  ignored: Set<number>;
}

/** Sorts a query's matches by the capture names that all languages share (see docs/graph.md). */
export function sortCaptures(matches: QueryMatch[]): Captures {
  const found: Captures = {
    declared: [],
    scopes: [],
    statements: [],
    uses: [],
    returns: [],
    bases: [],
    ignored: new Set(),
  };
  const byName = new Map<number, Declared>();
  for (const { captures, patternIndex } of matches) {
    let parts: Partial<Declared> | undefined;
    for (const { name, node } of captures) {
      if (name === "use") found.uses.push(node);
      else if (name === "base") found.bases.push(node);
      else if (name === "statement") found.statements.push(node);
      else if (name === "ignore") found.ignored.add(node.startIndex);
      else if (name === "return") found.returns.push(node);
      else if (name.startsWith("scope")) {
        found.scopes.push({
          node,
          hidesSelf: name === "scope.function",
          isFunction: name !== "scope",
        });
      } else if (name.startsWith("define.")) {
        parts = { ...parts, kind: name.slice("define.".length) as Declared["kind"], node };
      } else if (name === "local") parts = { ...parts, kind: "local", node, name: node };
      else if (!name.startsWith("_")) parts = { ...parts, [name]: node };
    }
    if (!parts?.kind || !parts.node) continue;
    const next = { name: parts.node, ...parts, pattern: patternIndex } as Declared;
    // Several patterns may each tell a part. Where they differ, the earlier one counts.
    const known = byName.get(next.name.startIndex);
    const merged =
      known && known.pattern < patternIndex ? { ...next, ...known } : { ...known, ...next };
    byName.set(next.name.startIndex, merged);
  }
  found.declared = [...byName.values()];
  return found;
}
