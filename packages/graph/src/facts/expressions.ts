import { type Chain, UNKNOWN } from "./facts.js";
import type { Node } from "./node.js";

/** A chain whose head is still the name as written. */
export interface Expression {
  chain: Chain;
  /** Where its last name starts. */
  at: number;
  row: number;
}

/** Marks a head that no variable can shadow: a type, or a function in a language that keeps them apart. */
export const DECLARED = ":";
/** The head for the class around the code. */
export const SELF = "%";

export type Read = (node: Node | null | undefined) => Expression | undefined;
/** How one kind of node reads as an expression. */
export type Form = (node: Node, read: Read) => Expression | undefined;

const MAX_DEPTH = 64;

export function expressionReader(forms: Record<string, Form>): Read {
  // Each link of `a.b().c()` is captured, and would read all those before it again.
  const known = new Map<Node, Expression | null>();
  let depth = 0;
  const read: Read = (node) => {
    if (!node || depth > MAX_DEPTH) return undefined;
    let expression = known.get(node);
    if (expression === undefined) {
      depth++;
      expression = forms[node.type]?.(node, read) ?? null;
      depth--;
      known.set(node, expression);
    }
    return expression ?? undefined;
  };
  return read;
}

export function at(node: Node, ...chain: Chain): Expression {
  return { chain, at: node.startIndex, row: node.row };
}

export function followedBy(base: Expression | undefined, step: string): Expression | undefined {
  return base && { chain: base.chain.concat(step), at: base.at, row: base.row };
}

export function memberOf(base: Expression | undefined, name: Node | null, text = name?.text) {
  if (!name || !text) return undefined;
  const chain = base ? base.chain.concat(text) : [UNKNOWN, text];
  return { chain, at: name.startIndex, row: name.row };
}

/** Reads a name where only a type or function can stand. */
export function asDeclared(expression: Expression | undefined): Expression | undefined {
  const head = expression?.chain[0] ?? "";
  if (!expression || !/^[\p{L}_]/u.test(head)) return expression;
  const chain = expression.chain.with(0, DECLARED + head);
  return { chain, at: expression.at, row: expression.row };
}

/** The text of a string that has no interpolation. */
export function stringValue(node: Node | null | undefined): string | undefined {
  return node ? /^(["'`])([^"'`$\\{}\n]*)\1$/.exec(node.text)?.[2] : undefined;
}
