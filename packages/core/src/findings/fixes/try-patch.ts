import {
  type Change,
  type ChangedFile,
  type FileReader,
  InputError,
  parseChange,
} from "@codelens/git";
import { whyWithheld } from "@codelens/git/files";
import { toPatch } from "@codelens/git/patch";
import { diffLines, visibleText } from "../../input/lines.js";
import { REDACTED } from "../../input/secrets/redact.js";
import { type Known, PatchError, placePatch } from "./place-patch.js";

/**
 * Places a model's patch in the code as it is after `change`, by content, and writes it again with
 * true numbers, context and line endings. Files on disk are used where they agree with the change.
 */
export async function tryPatch(
  patch: string,
  change: Change,
  redact: (text: string) => string,
  read?: FileReader,
): Promise<{ patch: string; against: string; lacksContext: boolean } | { problem: string }> {
  try {
    const { files } = parseChange(patch, { recount: true });
    if (files.length === 0 || files.some((file) => file.hunks.length === 0 || file.oldPath)) {
      throw new PatchError("it does more, or less, than edit lines");
    }
    const changedAt = (path: string) => change.files.find((each) => each.path === path);
    if (
      patch.includes(REDACTED) ||
      files.some((file) => whyWithheld(changedAt(file.path) ?? file))
    ) {
      throw new PatchError("it involves a secret");
    }
    const onDisk = await read?.(files.map(({ path }) => path));
    const sources = new Set<string>();
    const placed = files.map((file) => {
      const changed = changedAt(file.path);
      const content = onDisk?.get(file.path);
      const { known, source } = knownLines(
        changed,
        content && "text" in content ? content.text : undefined,
      );
      sources.add(source);
      if (file.status !== "added") return placePatch(file, known);
      if (content || (changed && changed.status !== "deleted"))
        throw new PatchError(`${file.path} already exists`);
      return file;
    });
    const written = toPatch(placed);
    if (redact(written) !== written) throw new PatchError("the lines around it hold a secret");
    if (written.includes("\uFFFD")) throw new PatchError("the lines around it are not UTF-8");
    // Git takes a hunk with no line after it to end the file, and a diff does not say whether it does.
    const lacksContext =
      sources.has("the diff") &&
      placed.some(
        ({ status, hunks }) =>
          status === "modified" && hunks.some(({ lines }) => lines.at(-1)?.kind !== "context"),
      );
    return { patch: written, against: [...sources].join(" and "), lacksContext };
  } catch (error) {
    if (error instanceof InputError) return { problem: "it is not a unified diff" };
    if (error instanceof PatchError) return { problem: error.message };
    throw error;
  }
}

function knownLines(changed: ChangedFile | undefined, text: string | undefined) {
  const shown = changed ? diffLines(changed).filter(({ kind }) => kind !== "removed") : [];
  const whole: Known = new Map(
    (text ? text.split(/(?<=\n)/) : []).map((line, index) => [
      index + 1,
      line.endsWith("\n") ? { text: line.slice(0, -1) } : { text: line, noNewline: true },
    ]),
  );
  const agrees = shown.every(
    (line) => visibleText(whole.get(line.newLine)?.text ?? "\n") === visibleText(line.text),
  );
  if (text && agrees && changed?.status !== "deleted") return { known: whole, source: "the files" };
  const known: Known = new Map(shown.map((line) => [line.newLine, line]));
  return { known, source: "the diff" };
}
