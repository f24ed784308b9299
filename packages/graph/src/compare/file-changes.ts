import type { ChangedFile } from "@codelens/git";
import { isBuildOutput, isFixture, isSourceCode } from "@codelens/git/paths";
import { type Definition, type Facts, type Outline, qualify } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import { isConstructor, type Language } from "../resolve/language.js";
import { folderOf } from "../resolve/paths.js";
import { compareDefinitions, type DefinitionChange } from "./definition-changes.js";
import { canSlice } from "./excerpts.js";
import { FEWER_FILES, LIMITS } from "./limits.js";
import type { Pass } from "./pass.js";

/** A smaller file is parsed whole about as quickly as its excerpt. */
const MIN_CHARS_TO_CUT = 8000;
/** Beyond this, the excerpt would be most of the file. */
const MAX_HUNK_LINES = 300;

/** The inputs and outputs of a tool's tests, which may be broken on purpose. */
const SAMPLE = /(^|\/)tests?\/(.*\/)?(samples|_*expected_*)\//;

/** Where folders follow packages, `samples` is only a part of a package's name. */
const isSample = (path: string) =>
  SAMPLE.test(path) && !languageOf(path)?.language.rules.hasGlobalNames;

export const isOwnCode = (path: string) =>
  (isSourceCode(path) || languageOf(path) !== undefined) &&
  !isBuildOutput(path) &&
  !isSample(path) &&
  !isFixture(path);

/** Whether a changed file is the project's own code, and more than its mode changed. */
export const isChangedCode = (file: ChangedFile) =>
  file.kind === "text" &&
  (file.hunks.length > 0 || file.status !== "modified") &&
  isOwnCode(oldPathOf(file));

/** What a change does to one file of code. */
export interface FileChange {
  file: ChangedFile;
  path: string;
  oldPath: string;
  language: Language;
  /** Absent where that side has no such file, or one that could not be parsed. */
  before?: Facts;
  after?: Facts;
  /** Whether those are the facts of the changed parts alone. Then only bodies changed, or code was added. */
  isExcerpt: boolean;
  /** Whether it is no longer imported by the same name. */
  isMoved: boolean;
  definitions: DefinitionChange[];
  /** The exported names that went, or now stand for something else. */
  lostExports: string[];
  /** The names that it still uses, and no longer imports. */
  lostImports: string[];
  /** Whether it stopped taking in all the names of some module. */
  lostWildcard: boolean;
  /** Why it could not be compared. */
  fault?: string;
}

/** Compares the two sides of each changed file that is code. */
export function compareFiles(pass: Pass, onParse?: () => void): FileChange[] {
  const files = pass.store.change.files.filter(
    (file) => isChangedCode(file) && languageOf(oldPathOf(file)),
  );
  const texts = files.map((file) => [
    pass.read("old", oldPathOf(file)).text,
    pass.read("new", file.path).text,
  ]);
  const excerpts = pass.once("excerpts", () =>
    files.map((file, at) => excerptsOf(pass, file, texts[at])),
  );
  if (!excerpts) return [];
  onParse?.();

  const sizeOf = (at: number) =>
    (excerpts[at] ?? texts[at] ?? []).reduce((sum: number, text = "") => sum + text.length, 0);
  const fault = `the changed files hold more code than a review compares. ${FEWER_FILES}`;
  let charsLeft = LIMITS.comparedChars;
  const changes: FileChange[] = [];
  // The smallest first, so that most are compared.
  for (const [at, file] of [...files.entries()].sort(([a], [b]) => sizeOf(a) - sizeOf(b))) {
    charsLeft -= sizeOf(at);
    changes[at] =
      charsLeft < 0
        ? { ...compare(file), fault }
        : (compareExcerpts(pass, file, excerpts[at]) ?? compareWhole(pass, file));
  }
  return changes;
}

export const oldPathOf = ({ path, oldPath, status }: ChangedFile) =>
  status === "renamed" ? (oldPath ?? path) : path;

/** Of each side of a large file, the blocks that the hunks lie in, and their imports. */
function excerptsOf(
  pass: Pass,
  { path, status, hunks }: ChangedFile,
  [old = "", now = ""]: (string | undefined)[] = [],
) {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const isLarge = Math.min(old.length, now.length) >= MIN_CHARS_TO_CUT;
  if (status !== "modified" || !isLarge || lines.length > MAX_HUNK_LINES) return undefined;
  if (!canSlice(path)) return undefined;
  const oldLines = lines.flatMap(({ kind, oldLine }) => (kind === "added" ? [] : oldLine));
  const newLines = lines.flatMap(({ kind, newLine }) => (kind === "removed" ? [] : newLine));
  // Both sides keep the imports that either needs, so that none seems to be lost.
  const texts = lines.map(({ text }) => text);
  return [pass.slice(old, oldLines, texts), pass.slice(now, newLines, texts)];
}

/** Most edits leave a file's interface alone, and parsing both sides whole is most of a review's time. */
function compareExcerpts(pass: Pass, file: ChangedFile, excerpts: string[] | undefined) {
  if (!excerpts) return undefined;
  const [before, after] = excerpts.map((excerpt) => pass.parseExcerpt(file.path, excerpt));
  if (!before || !after) return compare(file);
  const change = compare(file, before, after);
  const importsOf = ({ uses }: Facts) =>
    uses.flatMap(([kind, , chain]) => (kind === "imports" ? String(chain) : []));
  const kept = importsOf(after);
  const isEnough =
    !before.issue &&
    !after.issue &&
    !change.isMoved &&
    change.lostExports.length === 0 &&
    importsOf(before).every((each) => kept.includes(each)) &&
    change.definitions.every(keepsInterface);
  return isEnough ? { ...change, isExcerpt: true } : undefined;
}

/** Whether other code can go on using, implementing and building it as before. */
function keepsInterface(change: DefinitionChange): boolean {
  const { aspects, before, after, definition, owner, language } = change;
  if (aspects.has("added")) {
    const isOptionalField =
      definition.kind === "field" && !definition.isRequired && !definition.isAbstract;
    return owner?.kind === "interface"
      ? isOptionalField
      : !isConstructor(language, definition, owner);
  }
  if ((["gone", "parameters", "inner"] as const).some((each) => aspects.has(each))) return false;
  const isOnlyExported = (was: Definition, at: number) =>
    !was.exported &&
    was.kind === after[at]?.kind &&
    (was.kind === "variable" || was.signature === after[at].signature);
  return (
    !aspects.has("heading") || (before.length === after.length && before.every(isOnlyExported))
  );
}

function compareWhole(pass: Pass, file: ChangedFile): FileChange {
  const before = file.status === "added" ? {} : pass.parse("old", oldPathOf(file));
  const after = file.status === "deleted" ? {} : pass.parse("new", file.path);
  return { ...compare(file, before.facts, after.facts), fault: before.fault ?? after.fault };
}

function compare(file: ChangedFile, before?: Facts, after?: Facts): FileChange {
  const [path, oldPath] = [file.path, oldPathOf(file)];
  const language = languageOf(oldPath)?.language as Language;
  const isMoved =
    file.status === "deleted" ||
    (language.rules.sharesFolder ? folderOf(oldPath) !== folderOf(path) : oldPath !== path) ||
    (before !== undefined && before.outline.namespace !== after?.outline.namespace);
  const outlines = { before: before?.outline, after: after?.outline };
  const kept = isMoved ? undefined : after?.outline;
  const exportsOf = (outline?: Outline) =>
    outline?.exports.map(
      ([name, chain]) => [name, `${name} ${qualify(outline, chain)}`] as const,
    ) ?? [];
  const exported = new Set(exportsOf(kept).map(([, meaning]) => meaning));
  const imported = new Set(
    before?.uses.flatMap(([kind, , chain]) => (kind === "imports" ? chain.slice(1) : [])),
  );
  return {
    file,
    path,
    oldPath,
    language,
    before,
    after,
    isExcerpt: false,
    isMoved,
    definitions: compareDefinitions({ file, oldPath, language, isMoved, ...outlines }),
    lostExports: exportsOf(before?.outline).flatMap(([name, meaning]) =>
      exported.has(meaning) ? [] : name,
    ),
    lostImports: after?.unbound?.flatMap(([name]) => (imported.has(name) ? name : [])) ?? [],
    lostWildcard: (before?.outline.wildcards ?? []).some(
      ([, chain]) => !kept?.wildcards.some(([, other]) => String(other) === String(chain)),
    ),
  };
}
