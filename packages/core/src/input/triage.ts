import type { ChangedFile } from "@codelens/git";
import { whyWithheld } from "@codelens/git/files";
import { isBuildOutput, isGeneratedSource, isLockFile, isSourceCode } from "@codelens/git/paths";
import { isCellOutput, withoutEmbeddedData } from "./embedded-data.js";
import { HEADER_LINES, saysGenerated } from "./generated-header.js";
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
    if (isLockFile(path)) return skipped("lock file");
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
  const changed = diffLines(file).filter(({ kind }) => kind !== "context");
  if (changed.length > 0 && changed.every((line) => isCellOutput(source, line)))
    return skipped("only the notebook's outputs changed");
  return isMinified(source) ? skipped("minified") : undefined;
}

/** Adding the header to an existing file does not get that very change past the review. */
function isGenerated({ file, unredacted: { code, oldCode }, added }: SourceFile): boolean {
  const headerOf = (blocks: readonly Block[]) => linesBetween(blocks, 1, HEADER_LINES);
  if (file.status === "deleted") return saysGenerated(headerOf(oldCode));
  const header = code[0]?.start === 1 ? headerOf(code) : [];
  if (!saysGenerated(header)) return false;
  const kept = header.filter((_, offset) => !added.has(offset + 1));
  return file.status === "added" || saysGenerated(kept) || saysGenerated(headerOf(oldCode));
}

function isMinified({ file, unredacted: { code, oldCode } }: SourceFile): boolean {
  if (!/\.([cm]?js|css|json|svg)$/i.test(file.path)) return false;
  const [kind, blocks] = file.status === "deleted" ? ["removed", oldCode] : ["added", code];
  const long = diffLines(file).filter(
    (line) => line.kind === kind && withoutEmbeddedData(line.text).length > MINIFIED_LINE,
  );
  return long.length > 0 && long.length * 3 >= blocks.reduce((n, b) => n + b.lines.length, 0);
}
