import type { ChangedFile } from "@codelens/git";
import type { Comparison } from "../../../compare/comparison.js";
import type { Mention, Source } from "./source.js";

/** What a mention does with a name. One that is about something else has no role. */
export type Role =
  /** It defines the name, or may. */
  | "defines"
  | "uses"
  /** It may do without the name. That counts only where the change renames it, or removes other uses. */
  | "mayUse";

/** A name, key, route or path, as one file defines it. */
export interface Name {
  /** In full, as a finding gives it. */
  text: string;
  noun: string;
  /** The word that its definition has on `line`. */
  label: string;
  path: string;
  line: number;
  /** Every mention of it is one of these. */
  words: string[];
  /** What it became, where that does not show as a changed word on its line. */
  successor?: { text: string; label?: string };
  roleOf(mention: Mention, comparison: Comparison): Role | undefined;
  /** Whether a mention shows that it means this very name, though others of its spelling are defined. */
  isMeantBy?(mention: Mention, comparison: Comparison): boolean;
  /** Whether a file that holds the name and is not read, such as a library's copy, may define it. */
  mayComeFrom?(path: string): boolean;
}

export interface NameKind {
  /** The names that a file defines in a way that leaves no doubt. */
  definedIn?(source: Source, comparison: Comparison): Name[];
  /** The names that a change to a file takes away in some other way than by deleting a definition. */
  takenBy?(file: ChangedFile, comparison: Comparison): Name[];
}

/** A name of several words seldom stands for two things in one project. */
export const isCompound = (name: string) =>
  name.length >= 6 && /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d][_.:/-]+[A-Za-z]/.test(name);

/** The parts of a name that a plain definition gives. */
export const nameAt = ({ source, word, line }: Mention) => ({
  text: word,
  label: word,
  path: source.path,
  line,
  words: [word],
});
