import type { Chain, Definition } from "../facts/facts.js";
import type { Parameters } from "../facts/shapes.js";
import type { NewCodeRules } from "./new-code-rules.js";
import type { Project } from "./project.js";
import type { Snapshot } from "./snapshot.js";
import type { Entity, Site, SourceFile } from "./values.js";

/** What a language has to tell for a use to count as surely broken, and for a fix to be written. */
export interface ReferenceRules {
  // The ways in which a name may be there though no facts show it.

  /** Whether the language or its runtime supplies a name that nothing declares. */
  isBuiltIn(name: string): boolean;
  /** Whether a module may export this name in a form that is not read. */
  mayExport?(file: SourceFile, text: string, name: string): boolean;
  /** Whether a module makes names of any kind, at run time or with a macro. */
  isOpenModule?(file: SourceFile, text: string): boolean;
  /** Whether a type may have this member in a form that is not read. */
  mayHaveMember(type: TypeInText, member: Definition, isOnClass: boolean): boolean;
  /** Whether a type may have members that nobody declared, whatever their names. */
  isOpenType?(type: TypeInText, member: Definition): boolean;
  /** Without these, a base from outside the project may have any member. */
  outsideBases?: {
    /** `base` is its dotted name, as far as the file of `type` spells it out. */
    known(base: string, type: Definition): KnownBase | undefined;
    /** Matches the members that other bases commonly have. */
    commonMembers: RegExp;
    /** Whether a member overrides one, by its text and the annotations above it. */
    overrides(text: string, name: string): boolean;
    /** Whether a member that overrides one says so, as a rule. */
    marksOverrides?: boolean;
  };
  /** Whether a member of `owner` may count as one of a type. `isNamesake` if the type or a base has its name. */
  mayAddMembers?(owner: Entity, text: string, isNamesake: boolean): boolean;
  /** Whether assigning to a member makes it, and a mixin reaches the members of what it is mixed with. */
  isDynamic?: boolean;
  /** Whether a test such as `instanceof` lets code use the members of a subtype with no cast. */
  narrowsTypes?: boolean;
  /** Set where a file's bare names are checked against its own definitions and imports. */
  unbound?: {
    /** Whether a name that the old file imported as `chain` surely came from that import. */
    wasImported?(old: Snapshot, file: SourceFile, name: string, chain: Chain): boolean;
    /** `others` are the files that hold the name. */
    mayBeBound(now: Snapshot, file: SourceFile, name: string, others: readonly string[]): boolean;
  };
  /** Whether an import that leads nowhere now was of the project's own, and so cannot be installed. */
  isOwnModule?(lost: LostImport): boolean;
  /** Matches the modules that a build commonly generates. */
  generatedModules?: RegExp;
  /** Whether the code expects a use to fail, or suppresses the type checker. */
  isExempt?(use: UseInText): boolean;

  /** Set where new code is checked too: that what it names exists, and that its calls fit. */
  newCode?: NewCodeRules;

  // Calls.

  /** The methods that operators and built-ins call, and that most classes have. */
  specialMethods?: RegExp;
  hasKeywordArguments?: boolean;
  /** Whether any arguments and any keys of a literal pass. */
  isUntyped?: boolean;
  /** A method that can take a constructor's arguments in its place. */
  allocator?: string;
  /** What a class takes if neither it nor an ancestor declares a constructor. `headings` are theirs. */
  impliedConstructor?(headings: string[]): Parameters | undefined;
  /** Whether a method of this name may be that of a wrapper around the value. */
  mayBeOfWrapper?(name: string): boolean;

  // Imports.

  /** Set where a file always spells out the module that a name comes from, and the dot before a member. */
  importers?: {
    /** A file that holds this may pass on a name that it does not spell. */
    wildcard: string;
    /** Gives the words of the modules from which a name of the file at `path` can be imported. */
    among(files: { path: string; text: string }[]): (name: string, path: string) => string[];
  };
  /** Set where fixes can rewrite imports. */
  imports?: {
    /** Ways to write an import of `move.target` in the file at `from`, the likeliest first. */
    specifiers(move: Move, from: string, project: Project): string[];
    /** Matches the specifier in an import of a whole module. By default, between quotes. */
    specifierIn?(specifier: string): string;
    /** The statements that list names, with groups `list` and `specifier`, and optionally `head` and `require`. */
    lists?: { forms: RegExp[]; comment: RegExp };
    /** The module from which a module can be imported by name, and that name. */
    parentOf?(path: string): { path: string; name: string };
  };
  /** Between the parts of a qualified name. Default: a dot. */
  namespaceSeparator?: string;
}

/** `body` is the type's own text, and `text` its file's. */
export interface TypeInText {
  definition: Definition;
  body: string;
  text: string;
  path: string;
  side: Snapshot;
  /** Whether the member is asked of a subtype. */
  isAncestor?: boolean;
}

/** A widely used base. Without `members` it brings none. */
export interface KnownBase {
  members?: RegExp;
  /** Whether other code can give its subtypes fields, as the relations of a database model do. */
  makesFields?: boolean;
}

export interface LostImport {
  old: Snapshot;
  now: Snapshot;
  specifier: string;
  /** Where it led. */
  was: string;
  site: Site;
}

export interface UseInText {
  kind: "module" | "call" | "import" | "name";
  name: string;
  /** Its line and the few above. */
  near: string;
  /** Its file, and for a call the file of what is called. */
  text: string;
  calleeText?: string;
  /** Set where the fault is in how a call's result is taken apart, and not in the call. */
  taken?: { key?: string };
}

export interface Move {
  /** What the file wrote, and where that led. */
  specifier: string;
  was: string;
  target: string;
}
