import type { Change, ChangedFile } from "@codelens/git";
import { isFixture, isTest } from "@codelens/git/paths";
import { isWorthCutting } from "../change/excerpt.js";
import type { Sides } from "../change/sides.js";
import { type Definition, type Facts, isCallable } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import { isLeftOut } from "../text/file-kinds.js";
import { isCommentLine } from "./comment-lines.js";

const MAX_FILES = 300;

export interface ChangedDefinition {
  path: string;
  definition: Definition;
  /** The class or other type that it is a member of. */
  owner?: Definition;
  /** The lines of code that the change adds to it, or takes something from. */
  lines: number[];
  isNew: boolean;
}

export interface ChangedCode {
  /** Outside tests. The facts of a large file are those of its changed parts. */
  files: { file: ChangedFile; facts: Facts; isWhole: boolean }[];
  /** With the tests, and each file's changed lines of code. */
  edited: { file: ChangedFile; lines: number[] }[];
  /** Outside tests, the most changed first. */
  definitions: ChangedDefinition[];
  /** The files beyond the limit, outside tests. */
  leftOut: string[];
}

export const isOwnCode = (path: string) =>
  languageOf(path) !== undefined && !isLeftOut(path) && !isFixture(path);

/** Finds the definitions that the change edits, on its new side. */
export async function changedCode(change: Change, sides: Sides): Promise<ChangedCode> {
  const all = change.files.filter(
    ({ path, status, kind, hunks, attributes }) =>
      status !== "deleted" &&
      kind === "text" &&
      hunks.length > 0 &&
      !attributes?.generated &&
      !attributes?.vendored &&
      isOwnCode(path),
  );
  const [tests, code] = [
    all.filter(({ path }) => isTest(path)),
    all.filter(({ path }) => !isTest(path)),
  ];
  const edited = [...code, ...tests]
    .slice(0, MAX_FILES)
    .map((file) => ({ file, lines: linesOfCode(file) }))
    .filter(({ lines }) => lines.length > 0);
  const own = edited.filter(({ file }) => !isTest(file.path));
  const large = await sides.settle(() =>
    own.filter(({ file }) => isWorthCutting(file, sides.text("new", file.path))),
  );
  const excerpts = sides.excerpts();
  const parts = await excerpts.settle(
    () => new Map(large.map(({ file }) => [file, excerpts.facts("new", file.path)])),
  );
  const files = await sides.settle(() =>
    own.flatMap(({ file, lines }) => {
      const part = parts.get(file);
      const isWhole = !part || part.issue !== undefined;
      const facts = isWhole ? sides.facts("new", file.path) : part;
      return facts ? { file, facts, lines, isWhole } : [];
    }),
  );
  const definitions = files
    .flatMap(({ file, facts, lines }) => definitionsAt(file, facts, lines))
    .sort((a, b) => b.lines.length - a.lines.length);
  return { files, edited, definitions, leftOut: code.slice(MAX_FILES).map(({ path }) => path) };
}

function linesOfCode({ path, hunks }: ChangedFile): number[] {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const edited = lines.filter(
    ({ kind, text }) => kind !== "context" && text.trim() && !isCommentLine(path, text),
  );
  const added = new Set(lines.flatMap((line) => (line.kind === "added" ? line.newLine : [])));
  // A removal lies between two lines, so a whole definition that went is no change to its neighbours.
  return [...new Set(edited.map(({ newLine }) => (added.has(newLine) ? newLine : newLine - 0.5)))];
}

function definitionsAt(file: ChangedFile, { outline }: Facts, lines: number[]) {
  const holderOf = holders(outline.definitions);
  const added = new Set(
    file.hunks.flatMap((hunk) =>
      hunk.lines.flatMap(({ kind, newLine }) => (kind === "added" ? newLine : [])),
    ),
  );
  const found = new Map<Definition, ChangedDefinition>();
  for (const line of lines) {
    const definition = holderOf(line);
    if (!definition) continue;
    const { startLine, endLine, parent = -1 } = definition;
    const entry = found.get(definition) ?? {
      path: file.path,
      definition,
      owner: outline.definitions[parent],
      lines: [],
      isNew: added.has(startLine) && added.has(endLine),
    };
    entry.lines.push(Math.ceil(line));
    found.set(definition, entry);
  }
  return [...found.values()];
}

/** For a line, or the gap between two, the innermost definition that other code can name. */
export function holders(definitions: Definition[]): (line: number) => Definition | undefined {
  const byLine: (Definition | undefined)[] = [];
  const isHidden = ({ isLocal, parent = -1 }: Definition): boolean => {
    const outer = definitions[parent];
    return Boolean(isLocal || (outer && (isCallable(outer.kind) || isHidden(outer))));
  };
  const named = definitions.filter(
    (each) => !isHidden(each) && !["extension", "namespace", "field"].includes(each.kind),
  );
  const size = ({ startLine, endLine }: Definition) => endLine - startLine;
  for (const definition of named.sort((a, b) => size(b) - size(a)))
    for (let at = 2 * definition.startLine; at <= 2 * definition.endLine; at++)
      byLine[at] = definition;
  return (line) => byLine[2 * line];
}
