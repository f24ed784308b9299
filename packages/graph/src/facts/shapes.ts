import type { Argument, Contracts, Usage } from "./contracts.js";
import type { Expression, Form, Read } from "./expressions.js";
import type { Node } from "./node.js";

export interface Parameter {
  name: string;
  /** `rest` takes any number by position, and `keywords` any by name. */
  kind: "plain" | "rest" | "keywords";
  isOptional?: boolean;
  /** Set where it can be given in one way alone. */
  only?: "position" | "name";
  /** As it is written. Filled in where the query captures the parameter as a local with a `@type`. */
  type?: string;
}

export interface Parameters {
  list: Parameter[];
  /** When the first is filled in by the language: on an instance, or always. */
  receiver?: "instance" | "always";
}

export interface CallShape {
  line: number;
  positional: number;
  keywords: string[];
  /** Where its arguments end. Set where it has keywords. */
  endLine?: number;
  /** Whether a lambda after the parentheses gives the last parameter. It is not counted in `positional`. */
  hasTrailing?: true;
  /** Whether its keywords count as one more argument where the function takes none by name. */
  mayPackKeywords?: true;
  /** Set where it spans lines. */
  lastLine?: number;
  /** Those by position, then those of `keywords`. */
  arguments?: Argument[];
  /** What is done with its result. Absent where that is only passed on. */
  usages?: Usage[];
}

export interface AnonymousMember {
  node: Node;
  name: string;
  value: Expression | undefined;
  /** Its written type. */
  type?: string;
  isRequired?: boolean;
  /** The function that it is, where that is written in place. */
  code?: Node;
}

/** An inline type: an object's members, a function's signature, a union or an intersection. */
export interface AnonymousType {
  node: Node;
  members?: AnonymousMember[];
  /** `undefined` stands for members that are not evident. */
  bases?: (Expression | undefined)[];
  isUnion?: true;
  /** Set for the type of an object literal. */
  isInferred?: true;
  /** Set where code only asserts that the first of `bases` implements the others. */
  isAssertion?: true;
  signature?: { returns: Expression | undefined };
}

export interface Base {
  type?: Expression;
  /** Its first type argument. */
  argument?: Expression;
}

/** How a language writes parameters and arguments. Each gives `undefined` where the count is not evident. */
export interface Shapes {
  parameters(definition: Node, value: Node | undefined, isMethod: boolean): Parameters | undefined;
  call(node: Node): (Omit<CallShape, "line"> & { items: Node[] }) | undefined;
  /** The parameters of a generated constructor, as in a data class. */
  fields?(definition: Node): Parameters | undefined;
  isRewritten?(definition: Node): boolean;
  /** The bases that a type names, less those that bring no members. */
  heritage?(definition: Node, read: Read): Base[];
  isWrapper?(definition: Node): boolean;
  /** What a type parameter has to extend. */
  bound?(name: Node, read: Read): Expression | undefined;
  /** The value of each parameter, from its declared type. */
  parameterTypes?(
    definition: Node,
    value: Node | undefined,
    read: Read,
  ): (Expression | undefined)[];
  /** Read as the head that `anonymousType` gives, for each of `anonymousTypes`. */
  forms?: Record<string, Form>;
  anonymousTypes?(root: Node, read: Read): AnonymousType[];
  /** The value of a local with no declared type or initializer, inferred from its context. */
  contextualValue?(name: Node, read: Read): Expression | undefined;
  /** The members that literals and patterns name by their keys. */
  keys?(root: Node, read: Read): Expression[];
  contracts?: Contracts;
}

/** The named children of a list, without comments. */
export const itemsOf = (list: Node | null | undefined) =>
  list?.namedChildren.filter(({ type }) => !type.endsWith("comment"));

/** The shape of a call with these arguments, of which `keywords` are given by name. */
export function callShape(call: Node, items: Node[], keywords: string[] = []) {
  const endLine = keywords.length > 0 ? call.endRow + 1 : undefined;
  return { positional: items.length - keywords.length, keywords, endLine, items };
}

/** Whether every call that fitted `before` fits `after`. In doubt, it does not. */
export function acceptsAllOf(before: Parameters, after: Parameters, hasKeywords: boolean): boolean {
  const isKept = (was: Parameter, now: Parameter | undefined) =>
    was.kind === now?.kind &&
    was.only === now.only &&
    (!was.isOptional || now.isOptional) &&
    (!hasKeywords || was.name === now.name);
  return (
    before.receiver === after.receiver &&
    before.list.every((each, index) => isKept(each, after.list[index])) &&
    after.list.slice(before.list.length).every((each) => each.isOptional || each.kind !== "plain")
  );
}

/** The parameters that a call has to fill in itself. */
export function openParameters({ list, receiver }: Parameters, isOnClass: boolean): Parameter[] {
  const skipsFirst =
    list[0]?.kind === "plain" && (receiver === "always" || (receiver === "instance" && !isOnClass));
  return list.slice(Number(skipsFirst));
}

/** Why a call does not fit, if it does not, in the words of a compiler. */
export function argumentMismatch(
  parameters: Parameters,
  call: CallShape,
  isOnClass: boolean,
): string | undefined {
  const all = openParameters(parameters, isOnClass);
  if (call.hasTrailing && !all.pop()) return "unexpected trailing lambda";
  const isPacked =
    call.mayPackKeywords &&
    call.keywords.length > 0 &&
    !all.some(({ kind, only }) => kind === "keywords" || only === "name");
  const [positional, keywords] = isPacked
    ? [call.positional + 1, [] as string[]]
    : [call.positional, call.keywords];
  const plain = all.filter(({ kind }) => kind === "plain");
  const byPosition = plain.filter(({ only }) => only !== "name");
  if (positional > byPosition.length && !all.some(({ kind }) => kind === "rest")) {
    return `too many ${keywords.length > 0 || byPosition.length < plain.length ? "positional " : ""}arguments: expected at most ${byPosition.length}, got ${positional}`;
  }
  const isKnown = (keyword: string) =>
    plain.some(({ name, only }) => name === keyword && only !== "position");
  const unknown = all.some(({ kind }) => kind === "keywords")
    ? undefined
    : keywords.find((each) => !isKnown(each));
  if (unknown) return `unexpected keyword argument \`${unknown}\``;
  const given = new Set(byPosition.slice(0, positional));
  const twice = [...given].find(({ name, only }) => only !== "position" && keywords.includes(name));
  if (twice) return `multiple values for argument \`${twice.name}\``;
  const missing = plain.find(
    (each) => !each.isOptional && !given.has(each) && !keywords.includes(each.name),
  );
  return missing && `missing required argument${missing.name && ` \`${missing.name}\``}`;
}
