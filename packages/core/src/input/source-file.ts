import type { ChangedFile } from "@codelens/git";
import { contentHash } from "./hash.js";
import { type Block, blockOfText, diffLines, lineAt, visibleText } from "./lines.js";
import { type PlacedSecret, redactFile } from "./redact-file.js";
import { knownValueMasker, redactText } from "./secrets/redact.js";

/** A changed file as the rest of the review sees it: with every secret already removed. */
export interface SourceFile {
  file: ChangedFile;
  /** The new version: all of it where it could be read, or else what the hunks show. */
  code: Block[];
  /** What the hunks show of the old version. */
  oldCode: Block[];
  /** Set when `code` is the whole file. */
  contentHash?: string;
  added: Set<number>;
  /** Added lines, and the lines on either side of a plain removal. */
  touched: Set<number>;
  /** Those of the new version. */
  secrets: PlacedSecret[];
}

export interface Sources {
  byPath: Map<string, SourceFile>;
  /** Removes secrets from any other text, those of this change included. */
  redact(text: string): string;
  /** Removes those found so far alone. */
  maskKnown(text: string): string;
  /** Reads files from outside the change. Their secrets are then removed from every file. */
  add(files: readonly ChangedFile[], texts: ReadonlyMap<string, string>): Map<string, SourceFile>;
}

/** `texts` holds the new version of those files that were read. */
export function toSources(
  files: readonly ChangedFile[],
  texts: ReadonlyMap<string, string>,
): Sources {
  const values = new Set<string>();
  const all: SourceFile[] = [];
  let maskKnown = knownValueMasker(values);
  const add: Sources["add"] = (more, moreTexts) => {
    const known = values.size;
    const fresh = more.map((file) => toSource(file, moreTexts.get(file.path), values));
    for (const source of fresh) all.push(source);
    // A secret found under a telling name may stand elsewhere without one.
    const hasLearnt = values.size > known;
    if (hasLearnt) maskKnown = knownValueMasker(values);
    for (const { code, oldCode } of hasLearnt ? all : fresh)
      for (const block of [...code, ...oldCode]) block.lines = block.lines.map(maskKnown);
    return new Map(fresh.map((source) => [source.file.path, source]));
  };
  return {
    byPath: add(files, texts),
    add,
    maskKnown: (text) => maskKnown(text),
    redact: (text) => redactText(maskKnown(text)),
  };
}

function toSource(file: ChangedFile, text: string | undefined, values: Set<string>): SourceFile {
  const whole = text === undefined ? undefined : blockOfText(text);
  // They differ if the file was saved after the capture, or if git converts its content.
  const isWhole = text !== undefined && whole && agreesWithHunks(whole, file);
  const { known, ...redacted } = redactFile(file, isWhole ? whole : undefined);
  for (const value of known) values.add(value);
  return {
    file,
    ...redacted,
    contentHash: isWhole ? contentHash(text) : undefined,
    ...changedLines(file),
  };
}

function agreesWithHunks(whole: Block, file: ChangedFile): boolean {
  return diffLines(file).every(
    (line) => line.kind === "removed" || lineAt([whole], line.newLine) === visibleText(line.text),
  );
}

function changedLines(file: ChangedFile): Pick<SourceFile, "added" | "touched"> {
  const lines = diffLines(file);
  const added = new Set(lines.filter(({ kind }) => kind === "added").map((line) => line.newLine));
  const touched = new Set(added);
  for (const { kind, newLine } of lines) {
    if (kind === "removed" && !added.has(newLine)) touched.add(newLine - 1).add(newLine);
  }
  return { added, touched };
}

export function hasAddedLine(
  { added }: SourceFile,
  { line, endLine = line }: { line: number; endLine?: number },
): boolean {
  for (let number = line; number <= endLine; number++) if (added.has(number)) return true;
  return false;
}
