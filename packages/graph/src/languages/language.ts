import type { Node } from "web-tree-sitter";
import type { Declared } from "../facts/captures.js";
import type { Expression, Form, Read } from "../facts/expressions.js";
import type { Definition, DefinitionKind } from "../facts/facts.js";
import type { Parameters, Shapes } from "../facts/shapes.js";
import type { Project } from "../resolve/project.js";
import type { Site, SourceFile, Value } from "../resolve/values.js";

/** A grammar, and the files that it reads. */
export interface Dialect {
  /** The name of its `.wasm` file, less `tree-sitter-`. */
  grammar: string;
  extensions: string[];
  query: string;
}

export interface Language {
  name: string;
  dialects: Dialect[];
  syntax: Syntax;
  rules: Rules;
  /** Set for the languages in which a review finds broken references. */
  doubts?: Doubts;
  /** The extensions of files that use its names, and that no grammar here reads. */
  usedFrom?: string[];
}

/** The ways in which a name may be there though no facts show it. A review says nothing of such a name. */
export interface Doubts {
  /** Whether the language or its runtime supplies a name that nothing declares. */
  isBuiltIn(name: string): boolean;
  /** Whether a file may declare a name in a form that is not read. `lines` are those that hold the name. */
  mayBind?(name: string, lines: string[]): boolean;
  mayOffer?(file: SourceFile, text: string, name: string): boolean;
  /** `body` is the type's own text, and `text` its file's. */
  mayHave(
    type: { definition: Definition; body: string; text: string },
    member: Definition,
    isOnClass: boolean,
  ): boolean;
  /** What a class takes if its lineage, of which these are the headings, writes no constructor. */
  impliedConstructor?(headings: string[]): Parameters | undefined;
  /** Whether a method of this name may be that of a wrapper around the value. */
  mayBeOfWrapper?(name: string): boolean;
}

/** What an import or export statement can say. */
export interface Statements {
  read: Read;
  /** With `name`, the file knows it under that name. */
  import(value: Expression, name?: string): void;
  /** Gives a name a meaning without it being an import of its own. */
  bind(name: string, value: Expression): void;
  importAll(value: Expression): void;
  /** Marks a name in the statement as no use. */
  ignore(name: Node): void;
  export(name: string, value: Expression | Node): void;
  namespace(name: string): void;
  /** Applies to the methods that follow in the same class. */
  visibility(isPublic: boolean): void;
}

/** How to read one file. */
export interface Syntax {
  forms: Record<string, Form>;
  statement(node: Node, statements: Statements): void;
  isPublic(of: Pick<Definition, "name" | "kind" | "signature"> & { parent?: Definition }): boolean;
  /** Whether a name counts in its whole scope, and not just after its declaration. */
  hoists: boolean;
  /** False where the meaning of a defined name depends on other files, as with inherited members. */
  bindsDefinitions: boolean;
  /** Where a name that the file does not bind can come from. */
  freeNames: "nowhere" | "wildcards" | "shared";
  /** Whether only what a statement exports is visible outside. */
  listsExports?: boolean;
  /** Whether other files can reach what this one imports. */
  exportsImports?: boolean;
  /** Rewrites what the grammar cannot read, keeping every position. The first version that parses counts, or else the last. */
  prepare?(text: string, grammar: string): string[];
  /** Corrects a capture where a query cannot tell enough. */
  refine?(declared: Declared, read: Read): Declared | undefined;
  nameOf?(name: Node, kind: Declared["kind"]): string;
  isDeclaration?(node: Node, signature: string, kind: DefinitionKind): boolean;
  /** Where a definition's heading ends, if that is not where its body starts. */
  headingEnd?(node: Node): number | undefined;
  /** What only a review reads. */
  shapes?: Shapes;
  callsWithoutArguments?(name: string): boolean;
}

/** How names lead from one file to another. */
export interface Rules {
  /** What an import's text stands for, seen from the file at `from`. */
  module(specifier: string, from: string, project: Project): Value | undefined;
  /** What a module offers beside the names in its file, such as a submodule. */
  submodule?(module: string, name: string, project: Project): Value | undefined;
  /** The meaning of a name that is special, or `undefined` for the usual search. */
  freeName?(name: string, site: Site, project: Project): Value | undefined;
  /** Whether definitions are found by their qualified names, in whichever file they are. */
  hasGlobalNames?: boolean;
  /** Whether a bare name can mean a member of the class around it. */
  hasImplicitSelf?: boolean;
  /** Whether the files of a folder share their names. */
  sharesFolder?: boolean;
  /** Whether classes of one name are one class, built by calling its `new`. */
  reopensClasses?: boolean;
  /** Whether members can be written in other files than their type. */
  hasOpenTypes?: boolean;
  /** Whether a definition in another file can be meant. */
  canSee?(from: string, path: string, definition: Definition, project: Project): boolean;
  /** Whether `wildcard` passes a name on. */
  passesWildcard?(name: string): boolean;
  /** The members that a name can mean, the likeliest first. */
  spellings?(name: string, isOnClass: boolean): string[];
  /** Methods that give back their receiver, as far as its members go. */
  transparentMethods?: string[];
  /** Methods of a collection that give one of its items, or a collection of the same. */
  listMethods?: Map<string, "item" | "list">;
  /** The method that makes an instance. `true` where it has the class's name. */
  constructorName?: string | true;
}
