import type { Declaration } from "./captures.js";
import type { Expression, Form, Read } from "./expressions.js";
import type { Definition, DefinitionKind } from "./facts.js";
import type { Node } from "./node.js";
import type { Shapes } from "./shapes.js";

/** Among a file's exports, the key of an extension that it imports. */
export const importedAs = (name: string) => `import ${name}`;

/** What an import or export statement can say. */
export interface Statements {
  read: Read;
  /** With `name`, the file knows it under that name. */
  import(value: Expression, name?: string): void;
  /** Binds a name without recording an import. */
  bind(name: string, value: Expression): void;
  importAll(value: Expression): void;
  /** Keeps a name in the statement from being recorded as a use. */
  ignore(name: Node): void;
  export(name: string, value: Expression | Node): void;
  namespace(name: string): void;
  /** Makes a definition an extension of a type. */
  extension(definition: Node, type: Node | null): void;
  /** Notes that the name may be used on a receiver, as an extension is. */
  importExtension(name: string, value: Expression): void;
  /** Applies to the methods that follow in the same class. */
  visibility(isPublic: boolean): void;
}

/** How to read one file. */
export interface Syntax {
  forms: Record<string, Form>;
  statement(node: Node, statements: Statements): void;
  isPublic(of: Pick<Definition, "name" | "kind" | "signature"> & { parent?: Definition }): boolean;
  /** Whether a name is visible in its whole scope, and not just after its declaration. */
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
  refine?(declared: Declaration, read: Read): Declaration | undefined;
  nameOf?(name: Node, kind: Declaration["kind"]): string;
  isDeclaration?(node: Node, signature: string, kind: DefinitionKind): boolean;
  /** Where a definition's heading ends, if that is not where its body starts. */
  headingEnd?(node: Node): number | undefined;
  /** Signatures and call arguments, which only a review reads. */
  shapes?: Shapes;
  callsWithoutArguments?(name: string): boolean;
}
