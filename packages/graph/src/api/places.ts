import type { ChangedFile, DiffLine } from "@codelens/git";
import type { Snapshot } from "../resolve/snapshot.js";
import { hasWord } from "../text/word-pattern.js";
import type { Loss, Place } from "./public-api.js";

interface Shrunk {
  file: string;
  removed: DiffLine[];
  /** How many lines are left. */
  length: number;
}

/** Finds the line of the new side at which to report a loss. The manifest is the last resort. */
export function locator(files: readonly ChangedFile[], now: Snapshot) {
  const known = new Map<string, Shrunk | undefined>();

  function shrunk(oldPath: string): Shrunk | undefined {
    const file = files.find(
      ({ path, oldPath: from, status }) => (status === "renamed" ? from : path) === oldPath,
    );
    const text = file && file.status !== "deleted" && now.text(file.path).trimEnd();
    if (!file || !text) return undefined;
    const removed = file.hunks.flatMap(({ lines }) =>
      lines.filter(({ kind }) => kind === "removed"),
    );
    return { file: file.path, removed, length: text.split("\n").length };
  }

  function onNewSide(place: Place) {
    const { path, line } = place;
    if (line !== undefined) return { file: path, line };
    if (!known.has(path)) known.set(path, shrunk(path));
    const { file, removed = [], length = 1 } = known.get(path) ?? {};
    const found = removalOf(place, removed);
    // Lines that were removed from the end have no line after them.
    return file && found && { file, line: Math.max(1, Math.min(found.newLine, length)) };
  }

  return ({ places }: Loss, manifest: string) => {
    for (const place of places) {
      const found = onNewSide(place);
      if (found) return found;
    }
    return { file: manifest, line: 1 };
  };
}

const IMPORT_OR_COMMENT = /^\s*(import |\/\/|\/?\*|#)/;
const WILDCARD = /^\s*(export|from)\b.*\*/;

function removalOf({ oldLine, word = "" }: Place, removed: DiffLine[]): DiffLine | undefined {
  if (oldLine !== undefined) return removed.find((each) => each.oldLine === oldLine);
  return (
    removed.find(({ text }) => hasWord(text, word) && !IMPORT_OR_COMMENT.test(text)) ??
    removed.find(({ text }) => WILDCARD.test(text))
  );
}
