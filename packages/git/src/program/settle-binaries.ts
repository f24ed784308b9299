import type { Change, ChangedFile, FileContent } from "../change.js";
import { isBinary } from "../files/content.js";
import { diffSizeGuard } from "../limits.js";
import { withCounts } from "../patch/hunks.js";

/**
 * Makes content decide what is binary. Git lets `.gitattributes` decide, so `*.js -diff` would
 * hide code from the review and `*.png diff` would feed it bytes.
 */
export async function settleBinaries(change: Change, signal?: AbortSignal): Promise<void> {
  const binaries = change.files.filter((file) => file.kind === "binary");
  for (const file of change.files) {
    if (file.kind === "text" && startsAsBinary(file)) {
      Object.assign(file, { kind: "binary" }, withCounts([]));
    }
  }

  const present = binaries.filter((file) => file.status !== "deleted");
  const newSide = await change.read("new", pathsOf(present), signal);
  const texts = binaries.filter(
    (f) => f.status === "deleted" || textOf(newSide.get(f.path)) !== undefined,
  );
  if (texts.length === 0) return;
  const oldPath = (file: ChangedFile) => file.oldPath ?? file.path;
  const oldSide = await change.read("old", texts.map(oldPath), signal);
  const { diffTexts } = await import("../files/diff-texts.js");
  const checkSize = diffSizeGuard();
  for (const file of texts) {
    const before = textOf(oldSide.get(oldPath(file)));
    const after = textOf(newSide.get(file.path));
    if (before === undefined && after === undefined) continue;
    Object.assign(file, { kind: "text" }, withCounts(diffTexts(before ?? "", after ?? "")));
    checkSize(file);
  }
}

const pathsOf = (files: ChangedFile[]) => files.map((file) => file.path);

function textOf(content: FileContent | undefined): string | undefined {
  return content && "text" in content ? content.text : undefined;
}

function startsAsBinary(file: ChangedFile): boolean {
  const lines = file.hunks[0]?.lines ?? [];
  if (lines[0]?.newLine !== 1) return false;
  const side = file.status === "deleted" ? "added" : "removed";
  const start = lines.filter((line) => line.kind !== side).slice(0, 200);
  return isBinary(Buffer.from(start.map((line) => line.text.slice(0, 8000)).join("\n")));
}
