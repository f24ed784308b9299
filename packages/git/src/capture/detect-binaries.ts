import type { Change, ChangedFile, DiffLine } from "../change/change.js";
import { isBinary, showsUtf16Bytes, textOf } from "../change/content.js";
import { diffSizeGuard } from "../change/limits.js";
import { withCounts } from "../patch/hunks.js";
import { pathsOf } from "../paths/repository-paths.js";

const BOM = /^\uFEFF/;

/**
 * Makes content decide what is binary. Git takes UTF-16 for binary and lets `.gitattributes` decide,
 * so `*.js -diff` would hide code from the review and `*.png diff` would feed it bytes.
 */
export async function detectBinaries(change: Change, signal?: AbortSignal): Promise<void> {
  for (const file of change.files) {
    if (file.kind === "text" && (startsAsBinary(file) || showsUtf16Bytes(file))) {
      Object.assign(file, { kind: "binary" }, withCounts([]));
    }
  }

  const binaries = change.files.filter((file) => file.kind === "binary" || hasUtf16Bom(file));
  const present = binaries.filter((file) => file.status !== "deleted");
  const newSide = await change.read("new", pathsOf(present), signal);
  const texts = binaries.filter(
    (f) => f.status === "deleted" || textOf(newSide.get(f.path)) !== undefined,
  );
  if (texts.length === 0) return;
  const oldPath = (file: ChangedFile) => file.oldPath ?? file.path;
  const oldSide = await change.read("old", texts.map(oldPath), signal);
  const { diffTexts } = await import("../patch/diff-texts.js");
  const checkSize = diffSizeGuard();
  for (const file of texts) {
    const before = textOf(oldSide.get(oldPath(file)));
    const after = textOf(newSide.get(file.path));
    if (before === undefined && after === undefined) continue;
    // A file that is saved in another encoding gains or loses UTF-8's BOM, which is no edit.
    const isRecoded = before && after && BOM.test(before) !== BOM.test(after);
    const text = (side = "") => (isRecoded ? side.replace(BOM, "") : side);
    const lines = withCounts(diffTexts(text(before), text(after)));
    // PowerShell's >> appends UTF-16 to a file in any encoding.
    if (showsUtf16Bytes(lines)) continue;
    Object.assign(file, { kind: "text" }, lines);
    checkSize(file);
  }
}

/** One line of UTF-16 may hold no NUL. Its BOM then shows as two bytes that are not UTF-8. */
function hasUtf16Bom({ kind, hunks }: ChangedFile): boolean {
  const isOnlyLine = (line: DiffLine) =>
    line.noNewline && (line.kind === "removed" ? line.oldLine : line.newLine) === 1;
  const lines = kind === "text" ? (hunks[0]?.lines ?? []) : [];
  return lines.some((line) => isOnlyLine(line) && line.text.startsWith("\uFFFD\uFFFD"));
}

function startsAsBinary(file: ChangedFile): boolean {
  const lines = file.hunks[0]?.lines ?? [];
  if (lines[0]?.newLine !== 1) return false;
  const side = file.status === "deleted" ? "added" : "removed";
  const start = lines.filter((line) => line.kind !== side).slice(0, 200);
  return isBinary(Buffer.from(start.map((line) => line.text.slice(0, 8000)).join("\n")));
}
