import { isSavedReport } from "@codelens/findings";
import type { ChangedFile } from "@codelens/git";
import { whyWithheld } from "@codelens/git/files";
import { isBuildOutput, isGeneratedSource, isLockFile, isSourceCode } from "@codelens/git/paths";
import { isCellOutput, withoutEmbeddedData } from "./embedded-data.js";
import { type Block, diffLines, linesBetween } from "./lines.js";
import type { SourceFile } from "./source-file.js";

/** Who read a file, or why nobody did. */
export interface FileStatus {
  readonly review: "model" | "static" | "skipped" | "failed";
  readonly reason: string;
  readonly summary?: string;
  readonly testNeeded?: string;
}

export interface PathRules {
  isIgnored(path: string): boolean;
  isVendored(path: string): boolean;
}

export const LOCK_FILE = "lock file";

const skipped = (reason: string): FileStatus => ({ review: "skipped", reason });

const UNREADABLE_CODE: FileStatus = {
  review: "failed",
  reason:
    "It is named like code, and a NUL byte makes it binary. Save it as UTF-8, or list it under `ignore` if it is no code.",
};

/** Why a file is kept from the model, as far as that shows without reading it. */
export function triageByName(
  file: ChangedFile,
  { isIgnored, isVendored }: PathRules,
): FileStatus | undefined {
  const { path, kind, attributes = {} } = file;
  if (file.failure) return { review: "failed", reason: `Not captured: ${file.failure}.` };
  const withheld = whyWithheld(file);
  if (withheld) return skipped(`${withheld.replace(/^an? /, "")}, never sent`);
  if (kind === "symlink" || kind === "submodule") return skipped(kind);
  if (attributes.filter === "lfs") return skipped("stored in Git LFS");
  if (isIgnored(path)) return skipped("ignored by the settings");
  if (attributes.generated) return skipped("generated (linguist-generated in .gitattributes)");
  if (attributes.vendored) return skipped("vendored (linguist-vendored in .gitattributes)");
  if (attributes.vendored !== false && isVendored(path)) return skipped("vendored code");
  if (attributes.generated !== false) {
    if (isLockFile(path)) return skipped(LOCK_FILE);
    if (isBuildOutput(path) || isGeneratedSource(path)) return skipped("generated file");
  }
  if (kind === "binary")
    return isSourceCode(path) && file.status !== "deleted"
      ? UNREADABLE_CODE
      : skipped("binary file");
  if (file.hunks.length === 0) return { review: "static", reason: whyNoLines(file) };
  return undefined;
}

function whyNoLines({ status, oldPath, oldMode, newMode }: ChangedFile): string {
  if (oldPath)
    return `${status === "renamed" ? "renamed" : "copied"} with no change to its content`;
  if (status !== "modified") return "empty file";
  if (oldMode && oldMode === newMode) return "only its encoding changed";
  return `only its mode changed (${oldMode} to ${newMode})`;
}

const MINIFIED_LINE = 2000;

/** Why a file is kept from the model, going by what it holds. */
export function triageByContent(source: SourceFile): FileStatus | undefined {
  const { file } = source;
  if (file.attributes?.generated === false) return undefined;
  if (isGenerated(source)) return skipped("generated (its header says so)");
  if (isNewReport(source)) return skipped("a CodeLens report");
  const changed = diffLines(file).filter(({ kind }) => kind !== "context");
  if (changed.length > 0 && changed.every((line) => isCellOutput(source, line)))
    return skipped("only the notebook's outputs changed");
  return isMinified(source) ? skipped("minified") : undefined;
}

/** An edit cannot turn a file into one, or it could be used to skip the review. */
const isNewReport = ({ file, unredacted: { code } }: SourceFile) =>
  file.status === "added" &&
  isSavedReport(file.path, linesBetween(code, 1, HEADER_LINES).join("\n"));

/** A header that the change itself adds is ignored, or it could be used to skip the review. */
function isGenerated({ file, unredacted: { code, oldCode }, added }: SourceFile): boolean {
  const headerOf = (blocks: readonly Block[]) => linesBetween(blocks, 1, HEADER_LINES);
  if (file.status === "deleted") return hasGeneratedHeader(headerOf(oldCode));
  const header = code[0]?.start === 1 ? headerOf(code) : [];
  if (!hasGeneratedHeader(header)) return false;
  const kept = header.filter((_, offset) => !added.has(offset + 1));
  return (
    file.status === "added" || hasGeneratedHeader(kept) || hasGeneratedHeader(headerOf(oldCode))
  );
}

function isMinified({ file, unredacted: { code, oldCode } }: SourceFile): boolean {
  if (!/\.([cm]?js|css|json|svg)$/i.test(file.path)) return false;
  const [kind, blocks] = file.status === "deleted" ? ["removed", oldCode] : ["added", code];
  const long = diffLines(file).filter(
    (line) => line.kind === kind && withoutEmbeddedData(line.text).length > MINIFIED_LINE,
  );
  return long.length > 0 && long.length * 3 >= blocks.reduce((n, b) => n + b.lines.length, 0);
}

/** Room for a licence above the notice. */
const HEADER_LINES = 40;
const MAX_LINE = 500;

const LINE_COMMENT = /^(\/\/|#|--|;|%|'|\*|<\?|$)/;
/** What a language needs first, and a generator therefore puts above its notice. */
const PREAMBLE = /^(package|namespace) [\w.\\]+;?$|^"use \w+";?$|^<!doctype/i;
const BLOCK_COMMENTS = [
  ["/*", "*/"],
  ["<!--", "-->"],
  ['"""', '"""'],
  ["'''", "'''"],
] as const;

const MARKER = /^\W*(this file (is|was) (automatically )?)?@generated\b|<auto-?generated\b/i;

const THIS_FILE = String.raw`(th(is|e following) (\w+ )?(file|class|code|module|header|script|source)|this|file|code)`;
const AUTOMATICALLY = "(auto[- ]?|automatically |machine[- ])";
/** A sentence about the file itself. It must not match "The id is generated by the database". */
const CLAIM = new RegExp(
  String.raw`(^\W*|[.:!-] +|^\W*package \w+ (?=code))(${THIS_FILE} )?((is|was|has been|contains) (an? )?)?${AUTOMATICALLY}?generated\b(?! (files|ids?|columns?|values?)\b)`,
  "i",
);
const DEFINITE_CLAIM = new RegExp(
  String.raw`^\W*(${THIS_FILE} (is|was|has been) (an? )?(${AUTOMATICALLY}generated|generated automatically)|automatically generated by|generated by cython|a bison parser, made by)`,
  "i",
);
const FORBIDS_EDITS =
  /\b(do not|don't|(should|must) not|never)( \w+){0,2} (edit|modif|change)|will be (overwritten|lost)|instead of editing/i;
/** Scaffolding is generated once and then edited by hand, so it is reviewed. */
const INVITES_EDITS =
  /please (adjust|modify)|feel free|as needed|(can|may|safe to) (safely )?(be )?(edit|modif)/i;

/** Whether the comments at the top of a file say that a program writes it. */
function hasGeneratedHeader(lines: readonly string[]): boolean {
  const comments = leadingComments(lines);
  const says = (pattern: RegExp) => comments.some((line) => pattern.test(line));
  // The patterns below are slow to compile.
  if (!says(/generated|bison/i)) return false;
  if (says(MARKER)) return true;
  if (says(INVITES_EDITS)) return false;
  if (says(DEFINITE_CLAIM) || (says(CLAIM) && says(FORBIDS_EDITS))) return true;
  return says(/\bgenerated (by|from)\b/i) && says(/\bdo not (edit|modify) this file\b/i);
}

function leadingComments(lines: readonly string[]): string[] {
  const comments: string[] = [];
  let open: string | undefined;
  for (const whole of lines) {
    const line = whole.trim();
    const block = BLOCK_COMMENTS.find(([opener]) => line.startsWith(opener));
    const [opener, closer] = open ? ["", open] : (block ?? []);
    if (!closer && !LINE_COMMENT.test(line) && !PREAMBLE.test(line)) break;
    open = closer && !line.includes(closer, opener?.length) ? closer : undefined;
    comments.push(line.slice(0, MAX_LINE));
  }
  return comments;
}
