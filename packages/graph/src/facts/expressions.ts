import { CALL, type Chain, INSTANCE, ITEM, LIST, NEW, UNKNOWN } from "./facts.js";
import { field, type Node } from "./node.js";

/** A chain whose head is still the name as written. */
export interface Expression {
  chain: Chain;
  /** Where its last name starts. */
  at: number;
  row: number;
}

/** Before a head that no variable can hide: a type, or a function in a language that keeps them apart. */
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
  return {
    chain: base ? base.chain.concat(text) : [UNKNOWN, text],
    at: name.startIndex,
    row: name.row,
  };
}

/** Reads a name where only a type or function can stand. */
export function asDeclared(expression: Expression | undefined): Expression | undefined {
  const head = expression?.chain[0] ?? "";
  if (!expression || !/^[\p{L}_]/u.test(head)) return expression;
  return {
    chain: expression.chain.with(0, DECLARED + head),
    at: expression.at,
    row: expression.row,
  };
}

export const plainName: Form = (node) => at(node, node.text);
export const typeName: Form = (node) => at(node, DECLARED + node.text);
export const self: Form = (node) => at(node, SELF, INSTANCE);
export const firstChild: Form = (node, read) => read(node.firstNamedChild);
export const lastChild: Form = (node, read) => read(node.lastNamedChild);

export const inner =
  (name: string): Form =>
  (node, read) =>
    read(field(node, name));

export const member =
  (object: string, name: string): Form =>
  (node, read) =>
    memberOf(read(field(node, object)), field(node, name));

export const call =
  (callee: string): Form =>
  (node, read) =>
    followedBy(read(field(node, callee)), CALL);

export const construction =
  (type: string): Form =>
  (node, read) =>
    followedBy(read(field(node, type)), NEW);

/** A cast or a literal, which has the type that it names. */
export const ofType =
  (type: string): Form =>
  (node, read) =>
    followedBy(read(field(node, type)), INSTANCE);

export const listOf =
  (item: Form): Form =>
  (node, read) =>
    followedBy(item(node, read), LIST);
export const itemOf =
  (list: Form): Form =>
  (node, read) =>
    followedBy(list(node, read), ITEM);

/** A generic type. One of `wrappers` stands for its first argument, and one of `lists` holds it. */
export function generic(wrappers: string[], lists: string[] = []): Form {
  return (node, read) => {
    const type = read(node.firstNamedChild);
    const name = type?.chain.at(-1)?.replace(DECLARED, "") ?? "";
    if (!wrappers.includes(name) && !lists.includes(name)) return type;
    const first = read(node.lastNamedChild?.namedChildren.find((each) => each.type !== "lifetime"));
    return lists.includes(name) ? followedBy(first, LIST) : first;
  };
}

/** A union of one type with null. */
export const nullable: Form = (node, read) => {
  const types = node.namedChildren.filter(
    (type) => !/^(null|undefined|void|None)$/.test(type.text),
  );
  return types.length === 1 ? read(types[0]) : undefined;
};

/** The text of a string that has no interpolation. */
export function stringValue(node: Node | null | undefined): string | undefined {
  return node ? /^(["'`])([^"'`$\\{}\n]*)\1$/.exec(node.text)?.[2] : undefined;
}
