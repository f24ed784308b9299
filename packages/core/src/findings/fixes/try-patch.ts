import { append } from "@codelens/findings/lists";
import {
  type Change,
  type ChangedFile,
  type DiffLine,
  type FileReader,
  type Hunk,
  InputError,
  parseChange,
} from "@codelens/git";
import { textOf, whyWithheld } from "@codelens/git/files";
import { toPatch } from "@codelens/git/patch";
import { diffLines, indentOf, visibleText } from "../../input/lines.js";
import { REDACTED, type Redact } from "../../input/secrets/redact.js";
import { breaksNesting, countIndentErrors } from "./syntax.js";

/**
 * Places a model's patch in the code as it is after `change`, by content, and writes it again with
 * true numbers, context and line endings. Files on disk are used where they agree with the change.
 */
export async function tryPatch(
  patch: string,
  change: Change,
  redact: Redact,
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
      const { known, source } = knownLines(changed, textOf(content));
      sources.add(source);
      if (file.status !== "added") return placePatch(file, known);
      if (content || (changed && changed.status !== "deleted"))
        throw new PatchError(`${file.path} already exists`);
      return file;
    });
    const written = toPatch(placed);
    if (redact(written) !== written) throw new PatchError("the lines around it hold a secret");
    if (written.includes("\uFFFD")) throw new PatchError("the lines around it are not UTF-8");
    // Git assumes that a hunk with no trailing context ends the file, which the diff cannot confirm.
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
  const whole: KnownLines = new Map(
    (text ? text.split(/(?<=\n)/) : []).map((line, index) => [
      index + 1,
      line.endsWith("\n") ? { text: line.slice(0, -1) } : { text: line, noNewline: true },
    ]),
  );
  const agrees = shown.every(
    (line) => visibleText(whole.get(line.newLine)?.text ?? "\n") === visibleText(line.text),
  );
  if (text && agrees && changed?.status !== "deleted") return { known: whole, source: "the files" };
  const known: KnownLines = new Map(shown.map((line) => [line.newLine, line]));
  return { known, source: "the diff" };
}

const CONTEXT = 3;
const BOM = "\uFEFF";

/** The known lines of a file, by number, exactly as they stand. */
type KnownLines = Map<number, Pick<DiffLine, "text" | "noNewline">>;

/** Why a patch does not fit. */
class PatchError extends Error {}

interface Edits {
  removed: Set<number>;
  addedAbove: Map<number, string[]>;
}

/** Finds each hunk by its content, and gives the file with true numbers, context and line endings. */
function placePatch(file: ChangedFile, known: KnownLines): ChangedFile {
  if (known.size === 0)
    throw new PatchError(`${file.path} is in neither the diff nor the workspace`);
  const edits: Edits = { removed: new Set(), addedAbove: new Map() };
  const { removed, addedAbove } = edits;
  for (const hunk of file.hunks) {
    const old = textsOf([hunk], "added");
    let number = locate(old, hunk.lines[0]?.oldLine ?? 1, known, file.path);
    const indent = lostIndent(old, number, known);
    for (const { kind, text } of hunk.lines) {
      if (kind === "context") number++;
      else if (kind === "added")
        append(addedAbove, number, text.trim() && indent + visibleText(text));
      else if (removed.has(number)) throw new PatchError("two of its hunks change the same lines");
      else removed.add(number++);
    }
  }
  if (removed.size + addedAbove.size === 0) throw new PatchError("it changes nothing");
  if (file.status === "deleted" && (removed.size < known.size || !known.has(1))) {
    throw new PatchError(`it deletes ${file.path} without all of its lines`);
  }
  checkSyntax(file, known, edits);
  keepBomFirst(known, edits);
  return { ...file, hunks: toHunks(known, edits) };
}

function textsOf(hunks: Hunk[], without: DiffLine["kind"]): string[] {
  return hunks.flatMap(({ lines }) =>
    lines.filter(({ kind }) => kind !== without).map(({ text }) => text),
  );
}

function locate(lines: string[], claimed: number, known: KnownLines, path: string): number {
  const needle = lines.map((text) => text.trim());
  if (
    needle.every((text, offset) => known.get(claimed + offset)?.text.trim() === text) &&
    known.has(claimed)
  )
    return claimed;
  // One string, so that the search takes linear time. A NUL stands for lines that are not known.
  const numbers = [...known.keys()].flatMap((number) =>
    known.has(number + 1) ? [number] : [number, 0],
  );
  const haystack = `\n${numbers.map((number) => known.get(number)?.text.trim() ?? "\0").join("\n")}\n`;
  const wanted = `\n${needle.join("\n")}\n`;
  const at = needle.length > 0 ? haystack.indexOf(wanted) : -1;
  if (at < 0)
    throw new PatchError(`it does not apply, as the lines that it changes are not in ${path}`);
  if (haystack.includes(wanted, at + 1))
    throw new PatchError(`the lines that it changes stand more than once in ${path}`);
  return numbers[haystack.slice(0, at).split("\n").length - 1] ?? 1;
}

/** What the patch has dropped from the start of every line. Any other difference is an error. */
function lostIndent(old: string[], start: number, known: KnownLines): string {
  const lost = new Set(
    old.flatMap((text, offset) => {
      const [own, real] = [text, known.get(start + offset)?.text ?? ""].map((line) =>
        indentOf(visibleText(line)),
      ) as [string, string];
      return text.trim()
        ? [real.endsWith(own) ? real.slice(0, real.length - own.length) : undefined]
        : [];
    }),
  );
  if (lost.size > 1 || lost.has(undefined))
    throw new PatchError("its indentation is not the file's");
  return [...lost][0] ?? "";
}

function checkSyntax(
  { path, hunks }: ChangedFile,
  known: KnownLines,
  { removed, addedAbove }: Edits,
): void {
  if (
    breaksNesting(path, textsOf(hunks, "added").join("\n"), textsOf(hunks, "removed").join("\n"))
  ) {
    throw new PatchError("it would leave a bracket or a quote open");
  }
  if (!/\.pyi?$/i.test(path)) return;
  const before = [...known.values()].map(({ text }) => visibleText(text));
  const after = [...known].flatMap(([number, { text }]) => [
    ...(addedAbove.get(number) ?? []),
    ...(removed.has(number) ? [] : [visibleText(text)]),
    ...(known.has(number + 1) ? [] : (addedAbove.get(number + 1) ?? [])),
  ]);
  if (countIndentErrors(after) > countIndentErrors(before))
    throw new PatchError("it would break Python's blocks");
}

function keepBomFirst(known: KnownLines, { removed, addedAbove }: Edits): void {
  const first = known.get(1)?.text ?? "";
  if (!first.startsWith(BOM)) return;
  const start = addedAbove.get(1) ?? (removed.has(1) ? addedAbove.get(2) : undefined);
  if (!start) return;
  if (!removed.has(1)) start.push(visibleText(first));
  removed.add(1);
  start[0] = BOM + start[0];
}

function toHunks(known: KnownLines, { removed, addedAbove }: Edits): Hunk[] {
  const ending = [...known.values()][0]?.text.endsWith("\r") ? "\r" : "";
  const near = new Set<number>();
  for (const number of [...removed, ...addedAbove.keys()]) {
    const last = number + CONTEXT - (removed.has(number) ? 0 : 1);
    near.add(number);
    for (let n = number - 1; n >= number - CONTEXT && known.has(n); n--) near.add(n);
    for (let n = number; n <= last && known.has(n); n++) near.add(n);
  }
  const hunks: Hunk[] = [];
  let shift = 0;
  for (const oldLine of [...near].sort((a, b) => a - b)) {
    if (!near.has(oldLine - 1)) hunks.push({ lines: [] });
    const lines = hunks.at(-1)?.lines ?? [];
    const above = lines.at(-1);
    // What is added after a last line with no newline must give it one.
    if (above?.noNewline && above.kind === "context" && addedAbove.has(oldLine)) {
      above.kind = "removed";
      lines.push({ ...above, kind: "added", text: above.text + ending, noNewline: undefined });
    }
    for (const text of addedAbove.get(oldLine) ?? []) {
      lines.push({ kind: "added", text: text + ending, oldLine, newLine: oldLine + shift++ });
    }
    const line = known.get(oldLine);
    const kind = removed.has(oldLine) ? "removed" : "context";
    if (line) lines.push({ ...line, kind, oldLine, newLine: oldLine + shift });
    if (kind === "removed") shift--;
  }
  return hunks;
}
