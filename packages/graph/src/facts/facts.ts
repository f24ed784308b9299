import type { Literal, Modifiers, Result } from "./contracts.js";
import type { CallShape, Parameters } from "./shapes.js";

/**
 * An expression as a head and the steps taken from it: `a.b().c` is `["a", "b", CALL, "c"]`.
 * Local names are already replaced by what they stand for. A head is a name that the file does
 * not bind, or it starts with one of the marks below.
 */
export type Chain = string[];

/** Followed by the index of one of the file's definitions. */
export const OWN = "=";
/** Followed by a module as the file spells it. Alone, it is the global namespace. */
export const MODULE = "<";
/** As a step after a call, it says that the result is not the declared one. */
export const UNKNOWN = "?";

export const CALL = "()";
export const NEW = "new()";
/** From a type to a value of it. */
export const INSTANCE = "{}";
/** From a type to a collection of it, and from a collection to one of its items. */
export const LIST = "[]";
export const ITEM = "[0]";
/** From a class to those that it inherits from. */
export const BASE = "^";

/** From a function to what it takes at one position. */
export const parameterAt = (position: number) => CALL + position;

export const positionOf = (step: string) =>
  step !== CALL && step.startsWith(CALL) ? Number(step.slice(CALL.length)) : undefined;

const OPERATIONS = new Set([CALL, NEW, INSTANCE, LIST, ITEM, BASE]);

export const isName = (step: string) => !OPERATIONS.has(step) && !step.startsWith(CALL);

/** The export that is the module's own value, as with `module.exports = …`. */
export const WHOLE_MODULE = "=";

/** In a qualified name, tells a method of the class from an instance method of the same name. */
export const STATIC = "self";

export type DefinitionKind =
  | "function"
  | "method"
  | "class"
  | "interface"
  | "struct"
  | "enum"
  | "trait"
  | "type"
  | "namespace"
  /** A namespace that has methods, and can be mixed into a class. */
  | "module"
  | "variable"
  | "field"
  | "macro"
  /** A block that adds members to a type defined elsewhere. It is no symbol of its own. */
  | "extension";

const CLASS_KINDS = new Set([
  "class",
  "interface",
  "struct",
  "enum",
  "trait",
  "module",
  "extension",
]);

export const isClassLike = (kind: string) => CLASS_KINDS.has(kind);
export const isCallable = (kind: string) =>
  kind === "function" || kind === "method" || kind === "macro";

export interface Definition extends Modifiers {
  name: string;
  /** With the definitions around it: `Scope.name`. Overloads share one. */
  qualified: string;
  kind: DefinitionKind;
  signature: string;
  startLine: number;
  endLine: number;
  exported: boolean;
  /** The index of the definition around it. */
  parent?: number;
  /** The type that it belongs to, where it is written outside that type. */
  owner?: Chain;
  /** The type that an extension is called on, as if it were a member of it. */
  receiver?: Chain;
  /** What a variable holds, a function returns or a type alias stands for. */
  value?: Chain;
  bases?: Chain[];
  /** Read only for a review. */
  parameters?: Parameters;
  /** The value of each parameter, from its declared type. Read only for a review. */
  parameterTypes?: Chain[];
  /** The written type of what it holds or returns. Read only for a review. */
  type?: string;
  /** Read only for a review. */
  result?: Result;
  /** Those of its bases that can bring code. Read only for a review. */
  superclasses?: Chain[];
  /** The type of an object literal, to which other code may add members. Read only for a review. */
  isInferred?: true;
  /** A class whose decorator may give it a constructor. Read only for a review. */
  isRewritten?: true;
  /** How many bases a type names, if some may be missing from `bases`. Read only for a review. */
  baseCount?: number;
  /** The first type argument of each generic base, by the base's chain. Read only for a review. */
  baseArguments?: Record<string, Chain>;
  /** A generic alias with no members but those of its first argument. Read only for a review. */
  isWrapper?: true;
  /** A type whose values are of any one of its `bases`. Read only for a review. */
  isUnion?: true;
  /** A prototype or overload, whose body is elsewhere. */
  isDeclaration?: true;
  /** Inside a function or block, and so no member of anything. */
  isLocal?: true;
}

/** All that other files can depend on. */
export interface Outline {
  /** The package or namespace that the file declares, with dots. */
  namespace?: string;
  definitions: Definition[];
  /** Inline types and their members, numbered on from `definitions`. Read only for a review. */
  anonymous?: Definition[];
  /** Names that the file offers beside its definitions: exports, or top-level imports. */
  exports: [qualified: string, value: Chain][];
  /** Wildcard imports of modules and namespaces. */
  wildcards: [within: number, source: Chain][];
}

export type UseKind = "imports" | "calls" | "references" | "inherits" | "documents";

/** `within` is the index of the definition that holds the use, or -1. */
export type Use = [
  kind: UseKind,
  within: number,
  chain: Chain,
  lines: number[],
  calls?: CallShape[],
  /** Whether it is the key of a literal or a pattern. */
  isKey?: true,
];

/** What one file says, whatever its path and whatever lies around it. */
export interface Facts {
  outline: Outline;
  uses: Use[];
  /** The names that nothing in or outside the file is known to bind. Read only for a review. */
  unbound?: [name: string, lines: number[]][];
  /** Read only for a review. */
  literals?: Literal[];
  /** With a `syntax-error`, the first stretches of lines that did not parse. */
  errors?: [startLine: number, endLine: number][];
  /** Why they may be incomplete. */
  issue?: "syntax-error" | "too-large" | "minified" | "parser-crash" | "no-grammar";
}

export function noFacts(issue?: Facts["issue"]): Facts {
  return { outline: { definitions: [], exports: [], wildcards: [] }, uses: [], issue };
}

/** A name of several words is rare enough that one method of that name is a fair guess. */
export const isDistinctive = (name: string) =>
  name.length >= 8 && /[a-z][A-Z]|[a-z]_[a-z]/.test(name);

/** Whether a chain can resolve to something in the project, and so is worth keeping. */
export function leadsIntoProject(chain: Chain, keepsFreeNames: boolean): boolean {
  const head = chain[0] ?? UNKNOWN;
  return head !== UNKNOWN && (keepsFreeNames || head[0] === OWN || head[0] === MODULE);
}

export const topOf = (qualified: string) => qualified.split(".", 1)[0] as string;

/** The qualified name of what holds a definition, or `""` at the top level. */
export const scopeOf = ({ qualified, name }: Definition) => qualified.slice(0, -name.length - 1);

/** The definition that a step names, if it is one of the file's own. */
export const ownDefinition = (outline: Outline | undefined, step = "") =>
  step[0] === OWN ? outline?.definitions[Number(step.slice(1))] : undefined;

/** A chain with the qualified name in place of an index, so that two versions of a file can be compared. */
export const qualify = (outline: Outline | undefined, [head = "", ...steps]: Chain) => [
  head[0] === OWN ? (ownDefinition(outline, head)?.qualified ?? "") : head,
  ...steps,
];
