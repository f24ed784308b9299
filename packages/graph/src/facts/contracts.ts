import type { Expression, Read } from "./expressions.js";
import type { Node } from "./node.js";

// What a definition promises beside its name and arity, and what its users rely on. Only a review reads it.

/**
 * A built-in kind of value that no value of another kind can stand for: `text`, `number`, `boolean`,
 * `list`, `object` or `function`. A language may add its own, such as `int64`.
 */
export type Sort = string;

export interface Modifiers {
  /** A call gives something that has to be awaited. */
  isAsync?: true;
  /** A member that each implementer has to supply, or a class that may leave such members out. */
  isAbstract?: true;
  /** A member that is an error unless a base has it too. */
  isOverride?: true;
  /** A member that each literal of its type has to give. */
  isRequired?: true;
}

/** What all the results of a function have in common. It is empty where they are values of any kind. */
export interface Result {
  /** How many values it gives: 0 for none, and for a tuple its length. */
  count?: number;
  /** Where they differ, the lengths of the tuples that it gives. */
  lengths?: number[];
  sort?: Sort;
  /** The written type of what it gives once awaited, where the definition's `type` does not tell. */
  type?: string;
  /** All the keys of the map that it gives. */
  keys?: string[];
}

/** What code does with a value. */
export type Role =
  | { as: "dropped" | "operand" | "condition" | "iterated" | "passed" }
  /** By an async function, which does not await it for its caller. */
  | { as: "returned" }
  | { as: "member" | "key"; name: string }
  /** Taken apart by position. With `hasRest`, `count` is the least that it takes. */
  | { as: "unpacked"; count: number; hasRest?: true }
  /** Stored in a variable, which may have a written type. */
  | { as: "assigned"; type?: string };

export type Usage = Role & { line: number; isAwaited?: true };

/** A role, or that the parent awaits the value, stands for it, or gives its variable another. */
type Reading = Role | Role[] | "awaited" | "same" | "replaced" | undefined;

export interface Argument {
  /** The last name in it, as in `name` and `user.name`. */
  name?: string;
  isNull?: true;
  sort?: Sort;
  /** The written type of a local, or the class after `new`. */
  type?: string;
  chain?: string[];
}

/** A value that is built by listing its members, where a type is expected. */
export interface Literal {
  /** Leads to an instance of that type. */
  chain: string[];
  within: number;
  line: number;
  keys: string[];
}

export interface WrittenFunction {
  node: Node;
  /** The function itself, where `node` is a variable that holds it. */
  value: Node | undefined;
  /** Its written result type. */
  type: Node | undefined;
  /** What its `@return` captures hold. */
  returned: Node[];
}

/** The code of one of the project's types. `text` is that of its file. */
export interface TypeText {
  heading: string;
  body: string;
  text: string;
}

/** How a language writes contracts, and how strictly it keeps them. Without a part, what needs it is not checked. */
export interface Contracts {
  modifiers?(definition: Node, value: Node | undefined): Partial<Record<keyof Modifiers, unknown>>;
  /** The bases of a class that can bring code, which an interface cannot. */
  superclasses?(definition: Node): Node[];
  result?(written: WrittenFunction): Result | undefined;
  /** By the type of a value's parent node, or by `type.field` for the field that holds the value. */
  roles?: Record<string, Reading | ((parent: Node, value: Node) => Reading)>;
  /** The type of a variable's node, where the query does not capture those as uses. */
  variableNode?: string;
  /** The sort of each type of node that is a literal. */
  literalSorts?: Record<string, Sort>;
  /** Those that list all their keys. */
  literals?(root: Node, read: Read): { node: Node; expected: Expression; keys: string[] }[];

  /** The written types that have a sort, and the other sorts that each takes. The first match counts. */
  typeSorts?: [pattern: RegExp, sort: Sort, ...alsoTakes: Sort[]][];
  /** Its first group is the type that it allows beside null, where that is not written with `|`. */
  optionalType?: RegExp;
  /**
   * When a value fits a type of the project: by naming it as an ancestor, or by having its members.
   * With `unchecked`, a written type is only a promise.
   */
  typing?: "nominal" | "structural" | "unchecked";
  /** The written types that take a value of no other named type. */
  finalTypes?: RegExp;
  /** Whether a value of this sort, or some extension, may have a member of this name. */
  hasBuiltInMember?(sort: Sort, name: string): boolean;
  /** Whether values of other types may stand for one of the project's, or it for them. */
  converts?(type: TypeText): boolean;
  /** Matches the code of a class whose values can be looped over or unpacked. Without this, any may be. */
  iterates?: RegExp;
  /** Whether an async function starts only once it is awaited. */
  isLazy?: boolean;
  /** Whether awaiting a plain value fails. */
  awaitsOnlyPending?: boolean;
  /** Matches the code of a function that is not async, and hands on a pending result. */
  returnsPending?: RegExp;
  /** The members of what an async function gives. */
  promiseMembers?: RegExp;
  /** Whether several results are several values, and not one tuple. */
  hasSeveralResults?: boolean;
  /** Whether unpacking may leave values over. */
  unpacksFewer?: boolean;
  /** Matches the end of the code before a type's name, where that names a base. */
  beforeBase?: RegExp;
  /** How a method's parameters may differ from those of the one that it implements. */
  overriding?: "same" | "more" | "fewer";
  /** Matches the heading of a base that makes abstract members binding, where one is needed. */
  abstractBase?: RegExp;
  /** The generic types that are read as their argument, and require fewer of its members. */
  loosening?: string[];
  /** Whether a class has to be given its required fields, by the text of it and its ancestors. Default: yes. */
  requiresFields?(types: TypeText[]): boolean;
}

export const NULL = /^(null|undefined|None|nil)$/;

const MAX_TYPE = 120;

/** A written type on one line. A long one ends in a mark, so that it equals no shorter type. */
export function typeText(type: Node | null | undefined): string | undefined {
  const text = type?.text
    .slice(0, 4 * MAX_TYPE)
    .replace(/^:/, "")
    .replace(/\s+/g, " ")
    .trim();
  return text && text.length > MAX_TYPE ? `${text.slice(0, MAX_TYPE)}…` : text;
}

/** What these results have in common. `undefined` stands for one that is not evident. */
export function commonResult(results: (Result | undefined)[]): Result | undefined {
  const [first] = results;
  const lengths = [...new Set(results.flatMap((each) => each?.count ?? []))].sort();
  if (lengths.length > 1) return { lengths };
  if (results.length === 0) return undefined;
  const shared = <K extends "count" | "sort">(key: K) =>
    results.every((each) => each?.[key] === first?.[key]) ? first?.[key] : undefined;
  const keys = results.every((each) => each?.keys)
    ? [...new Set(results.flatMap((each) => each?.keys ?? []))]
    : undefined;
  return { count: shared("count"), sort: shared("sort"), keys };
}
