import { append, groupBy } from "@codelens/findings/lists";
import type { ChangedFile } from "@codelens/git";
import { type Definition, isCallable, type Outline, qualify, scopeOf } from "../facts/facts.js";
import { isCommentLine, type Language } from "../resolve/language.js";

type Aspect =
  | "added"
  | "gone"
  /** Its file is no longer imported by the same name. */
  | "moved"
  | "parameters"
  /** What it returns or holds. */
  | "result"
  /** The number, sort or keys of the values that it returns. */
  | "returned"
  /** Whether it is async, abstract, an override or required. */
  | "modifiers"
  /** It gained or lost a member. */
  | "members"
  /** A function inside it, which it may hand out, has another heading. */
  | "inner"
  | "bases"
  /** Anything in how it is declared, such as its kind, visibility or written types. */
  | "heading"
  | "body";

/** What a change does to the definitions of one name in one file. */
export interface DefinitionChange {
  path: string;
  oldPath: string;
  language: Language;
  /** More than one where there are overloads. */
  before: Definition[];
  after: Definition[];
  /** The one that was edited, or else the first of `after` or `before`. */
  definition: Definition;
  /** The type or function that it is a member of, on the same side. */
  owner?: Definition;
  aspects: Set<Aspect>;
  /** The lines of code that the change adds to it, or takes something from. */
  lines: number[];
}

interface Versions {
  file: ChangedFile;
  oldPath: string;
  language: Language;
  isMoved: boolean;
  before: Outline | undefined;
  after: Outline | undefined;
}

export function compareDefinitions(versions: Versions): DefinitionChange[] {
  const { file, oldPath, language, isMoved } = versions;
  const [old, now] = [byName(versions.before), byName(versions.after)];
  const edits = editsByDefinition(versions);
  const names = [...new Set([...old.keys(), ...now.keys()])];
  const owners = new Set(
    names.flatMap((name) => (old.has(name) === now.has(name) ? [] : name.replace(/\.?[^.]*$/, ""))),
  );
  const outers = holdersOfChangedFunctions(versions);
  return names.flatMap((name) => {
    const [before = [], after = []] = [old.get(name), now.get(name)];
    const edited = after.filter((each) => edits.has(each));
    const lines = edited.flatMap((each) => edits.get(each) ?? []);
    const aspects = new Set(aspectsOf(versions, before, after));
    if (before.length > 0 && after.length > 0) {
      if (isMoved) aspects.add("moved");
      if (owners.has(name)) aspects.add("members");
      if (outers.has(name)) aspects.add("inner");
    }
    if (lines.length > 0) aspects.add("body");
    if (aspects.size === 0) return [];
    const definition = (edited[0] ?? after[0] ?? before[0]) as Definition;
    const outline = after.length > 0 ? versions.after : versions.before;
    const owner = outline?.definitions[definition.parent ?? -1];
    return { path: file.path, oldPath, language, before, after, definition, owner, aspects, lines };
  });
}

/** The definitions with a local function of which both sides have a version, and not the same. */
function holdersOfChangedFunctions({ before, after }: Versions): Set<string> {
  const [old = [], now = []] = [before, after].map((outline) =>
    outline?.definitions.filter(({ isLocal, parameters }) => isLocal && parameters),
  );
  const headings = groupBy(old, ({ qualified }) => qualified);
  const changed = now.filter(({ qualified, signature }) =>
    headings.get(qualified)?.every((each) => each.signature !== signature),
  );
  return new Set(changed.map(scopeOf));
}

/** A type with no name goes by its holder alone, since another may be written before it. */
function byName(outline: Outline | undefined): Map<string, Definition[]> {
  const named = new Map<string, Definition[]>();
  for (const each of outline?.definitions ?? [])
    if (!each.isLocal) append(named, each.qualified, each);
  for (const each of outline?.anonymous ?? [])
    if (each.name || each.parameters) append(named, each.qualified.replace(/\{\d+\}/, "{}"), each);
  return named;
}

/** For each aspect, what has to be equal on both sides for it to be unchanged. */
const ASPECT_VALUES: [Aspect, (definition: Definition, outline?: Outline) => unknown][] = [
  ["parameters", ({ parameters }) => parameters],
  ["result", ({ value }, outline) => value && qualify(outline, value)],
  ["returned", ({ result }) => result],
  ["modifiers", (each) => [each.isAsync, each.isAbstract, each.isOverride, each.isRequired]],
  ["bases", ({ bases }, outline) => bases?.map((chain) => qualify(outline, chain))],
  [
    "heading",
    // A variable's heading holds its value.
    ({ kind, exported, isDeclaration, signature }) => [
      [kind, exported, isDeclaration],
      kind === "variable" ? "" : signature,
    ],
  ],
];

function aspectsOf(versions: Versions, before: Definition[], after: Definition[]): Aspect[] {
  if (before.length === 0) return ["added"];
  if (after.length === 0) return ["gone"];
  return ASPECT_VALUES.flatMap(([aspect, read]) =>
    JSON.stringify(before.map((each) => read(each, versions.before))) ===
    JSON.stringify(after.map((each) => read(each, versions.after)))
      ? []
      : aspect,
  );
}

function editsByDefinition({ file, language, after }: Versions): Map<Definition, number[]> {
  const edits = new Map<Definition, number[]>();
  const enclosing = enclosingDefinitions(after?.definitions ?? []);
  for (const line of editedLines(file, language)) {
    const holder = enclosing(line);
    if (holder) append(edits, holder, Math.ceil(line));
  }
  return edits;
}

/** The lines of code that a change adds. A removal lies half way between two lines. */
export function editedLines({ hunks }: ChangedFile, language: Language): number[] {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const edited = lines.filter(
    ({ kind, text }) => kind !== "context" && text.trim() && !isCommentLine(language, text),
  );
  const added = new Set(lines.flatMap((line) => (line.kind === "added" ? line.newLine : [])));
  return [...new Set(edited.map(({ newLine }) => (added.has(newLine) ? newLine : newLine - 0.5)))];
}

/** For a line, or the gap between two, the innermost definition that other code can name. */
export function enclosingDefinitions(
  definitions: Definition[],
): (line: number) => Definition | undefined {
  const lastLine = definitions.reduce((last, { endLine }) => Math.max(last, endLine), 0);
  const byLine = new Array<Definition | undefined>(2 * lastLine + 1);
  const isHidden = ({ isLocal, parent = -1 }: Definition): boolean => {
    const outer = definitions[parent];
    return Boolean(isLocal || (outer && (isCallable(outer.kind) || isHidden(outer))));
  };
  const named = definitions.filter(
    (each) => !isHidden(each) && !["extension", "namespace", "field"].includes(each.kind),
  );
  const size = ({ startLine, endLine }: Definition) => endLine - startLine;
  for (const definition of named.sort((a, b) => size(b) - size(a)))
    byLine.fill(definition, 2 * definition.startLine, 2 * definition.endLine + 1);
  return (line) => byLine[2 * line];
}
