import type { Chain, Definition } from "../facts/facts.js";
import type { Syntax } from "../facts/syntax.js";
import { baseName } from "./paths.js";
import type { Project } from "./project.js";
import type { ReferenceRules } from "./reference-rules.js";
import type { Entity, Site, Value } from "./values.js";

/** A grammar, and the files that it reads. */
export interface Dialect {
  /** The name of its `.wasm` file, less `tree-sitter-`. */
  grammar: string;
  /** Another grammar that reads this text alike, and is likelier to be loaded already. */
  grammarFor?(text: string): string | undefined;
  extensions: string[];
  query: string;
  /** For a file that mixes code with markup: the code that it stands for. Such a file is never cut into excerpts. */
  translate?(text: string): Translation;
  /** Tried if the text does not parse: one of the same length that may. Names are still read from the first. */
  repair?(text: string, grammar: string): string;
}

export interface Translation {
  text: string;
  /** For each of its rows, the row of the file that it comes from. */
  rows: number[];
  /** Set where the dialect's own grammar and query do not read it. */
  reader?: Pick<Dialect, "grammar" | "query">;
  /** Whether some of the file's code is left out. */
  isPartial: boolean;
}

export interface Language {
  name: string;
  dialects: Dialect[];
  syntax: Syntax;
  rules: Rules;
  /** Set for the languages in which a review finds broken references. */
  references?: ReferenceRules;
  /** The word by which a file is imported, where that is not its name less the extension. */
  moduleWord?(path: string): string | undefined;
  /** The other names by which code or markup reaches a definition. */
  otherSpellings?(definition: Definition): string[];
  /** The keyword before the name of a file's namespace. Set where importing an empty namespace is an error. */
  namespaceKeyword?: string;
  /** Set where code can reopen a library's class: whether a definition is what makes its name exist. */
  isOwnDefinition?(definition: Definition, path: string): boolean;
  /** How a line of comment starts, where that is not as in C or a shell. */
  commentLine?: RegExp;
  /** The methods that the language or its library calls without spelling them out. */
  calledImplicitly?: RegExp;
  /** The names with a leading underscore that are public all the same. */
  publicSpecialNames?: RegExp;
  /** Matches the qualified names of tests that are written in the file that they test. */
  inlineTests?: RegExp;
  /** Matches the paths of build scripts, which have no tests. */
  buildScripts?: RegExp;
  /** The extensions of files that use its names, and that no grammar here reads. */
  usedFrom?: string[];
}

export const moduleWordOf = ({ moduleWord }: Language, path: string) =>
  moduleWord?.(path) || baseName(path).replace(/\.\w+$/, "");

/** Whether a member is what makes an instance of its `owner`. */
export const isConstructor = ({ rules }: Language, { name }: Definition, owner?: Definition) =>
  name === (rules.constructorName === true ? owner?.name : rules.constructorName);

/** `*name` is a pointer or a spread. */
const COMMENT_LINE = /^\s*(\/[/*]|\*(\/|\s|$)|#(\s|$))/;

export const isCommentLine = (language: Language | undefined, line: string) =>
  (language?.commentLine ?? COMMENT_LINE).test(line);

/** An alias if it has a `name`, and otherwise a wildcard. */
export interface ImplicitImport {
  name?: string;
  chain: Chain;
}

/** How names lead from one file to another. */
export interface Rules {
  /** What an import's text stands for, seen from the file at `from`. */
  module(specifier: string, from: string, project: Project): Value | undefined;
  /** What a module offers beside the names in its file, such as a submodule. */
  submodule?(module: string, name: string, project: Project): Value | undefined;
  /** The meaning of a name that is special, or `undefined` for the usual search. */
  freeName?(name: string, site: Site, project: Project): Value | undefined;
  /** What the file at `from` imports through its project's settings. */
  implicitImports?(from: string, project: Project): ImplicitImport[];
  /** Whether definitions are found by their qualified names, in whichever file they are. */
  hasGlobalNames?: boolean;
  /** Whether a bare name can mean a member of the class around it. */
  hasImplicitSelf?: boolean;
  /** Whether the files of a folder share their names. */
  sharesFolder?: boolean;
  /** Whether classes of one name are one class, built by calling its `new`. */
  reopensClasses?: boolean;
  /** Whether types of one full name are parts of one type. */
  hasPartialTypes?: boolean;
  /** Whether code in the namespace `a.b` sees the names of `a`. */
  nestsNamespaces?: boolean;
  /** Whether a name that nothing defines is another way to write the namespace that it stands in. */
  standsForNamespace?(name: string, project: Project): boolean;
  /**
   * Set where a definition with a `receiver` can be used as a member of that type. A `static` one is
   * in sight wherever its class is. A `scoped` one is only inside it, and sees its receiver's members.
   */
  extensions?: "static" | "scoped";
  /** Whether members can be written in other files than their type. */
  hasOpenTypes?: boolean;
  /** Whether a definition in another file can be meant. */
  canSee?(from: string, path: string, definition: Definition, project: Project): boolean;
  /** Whether a file can hold the body of a prototype that another file declares. */
  isImplementationFile?(path: string): boolean;
  /** Matches the names of files of code that `module` reads as settings. */
  settingsScripts?: RegExp;
  /** Whether a wildcard import includes this name. */
  passesWildcard?(name: string): boolean;
  /** The members of `owner` that a name can mean, the likeliest first. */
  spellings?(name: string, isOnClass: boolean, owner: Entity): string[];
  /** The same beside the name itself, where `owner` is written in another language than the use. */
  foreignSpellings?(name: string): string[];
  /** The members of a type that stand for the type itself. */
  selfNames?: string[];
  /** Methods that a class is likely to get from a library, and that give an instance or the class again. */
  classMethods?: Map<string, "item" | "list">;
  /** Methods that give back their receiver, as far as its members go. */
  transparentMethods?: string[];
  /** Methods of a collection that give one of its items, or a collection of the same. */
  listMethods?: Map<string, "item" | "list">;
  /** The method that makes an instance. `true` where it has the class's name. */
  constructorName?: string | true;
}
