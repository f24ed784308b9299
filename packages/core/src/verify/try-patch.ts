import {
  type Change,
  type ChangedFile,
  type DiffLine,
  type FileReader,
  type Hunk,
  InputError,
  parseChange,
  toPatch,
} from "@codelens/git";
import { REDACTED } from "../secrets/redact.js";
import { diffLines, squash, visibleText } from "../source/lines.js";
import { isPrivateFile } from "../triage/path-kinds.js";
import { breaksNesting } from "./syntax.js";

const CONTEXT = 3;

/** The known lines of a file, by number, exactly as they stand. */
type Known = Map<number, Pick<DiffLine, "text" | "noNewline">>;

class Misfit extends Error {}

/**
 * Places a model's patch in the code as it is after `change`, by content, and writes it again with
 * true numbers, context and line endings. Files on disk are used where they agree with the change.
 */
export async function tryPatch(
  patch: string,
  change: Change,
  redact: (text: string) => string,
  read?: FileReader,
): Promise<{ patch: string; against: string } | { problem: string }> {
  try {
    const { files } = parseChange(patch, { recount: true });
    if (files.length === 0 || files.some((file) => file.hunks.length === 0 || file.oldPath)) {
      throw new Misfit("it does more, or less, than edit lines");
    }
    if (patch.includes(REDACTED) || files.some(({ path }) => isPrivateFile(path))) {
      throw new Misfit("it involves a secret");
    }
    const onDisk = await read?.(files.map(({ path }) => path));
    const sources = new Set<string>();
    const placed = files.map((file) => {
      const changed = change.files.find(({ path }) => path === file.path);
      const content = onDisk?.get(file.path);
      const { known, source } = knownLines(
        changed,
        content && "text" in content ? content.text : undefined,
      );
      sources.add(source);
      if (file.status !== "added") return place(file, known);
      if (content || (changed && changed.status !== "deleted"))
        throw new Misfit(`${file.path} already exists`);
      return file;
    });
    const written = toPatch(placed);
    if (redact(written) !== written) throw new Misfit("the lines around it hold a secret");
    return { patch: written, against: [...sources].join(" and ") };
  } catch (error) {
    if (error instanceof InputError) return { problem: "it is not a unified diff" };
    if (error instanceof Misfit) return { problem: error.message };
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

function place(file: ChangedFile, known: Known): ChangedFile {
  if (known.size === 0) throw new Misfit(`${file.path} is in neither the diff nor the workspace`);
  const removed = new Set<number>();
  const addedAbove = new Map<number, string[]>();
  for (const hunk of file.hunks) {
    const side = (absent: string) =>
      hunk.lines.filter(({ kind }) => kind !== absent).map(({ text }) => text);
    if (
      breaksNesting(file.path, side("added").join("\n"), side("removed").join("\n")) &&
      file.hunks.length === 1
    ) {
      throw new Misfit("it would leave a bracket or a quote open");
    }
    let number = locate(side("added"), hunk.lines[0]?.oldLine ?? 1, known, file.path);
    for (const { kind, text } of hunk.lines) {
      if (kind === "added")
        addedAbove.set(number, [...(addedAbove.get(number) ?? []), visibleText(text)]);
      else if (kind === "context") number++;
      else if (removed.has(number)) throw new Misfit("two of its hunks change the same lines");
      else removed.add(number++);
    }
  }
  if (removed.size + addedAbove.size === 0) throw new Misfit("it changes nothing");
  return { ...file, hunks: toHunks(known, removed, addedAbove) };
}

function locate(lines: string[], claimed: number, known: Known, path: string): number {
  const needle = lines.map(squash);
  const fits = (start: number) =>
    needle.every(
      (text, offset) =>
        known.has(start + offset) && squash(known.get(start + offset)?.text ?? "") === text,
    );
  const starts = [...known.keys()].filter(fits);
  const start = starts.length === 1 ? starts[0] : starts.find((each) => each === claimed);
  if (start) return start;
  throw new Misfit(
    starts.length > 0
      ? `the lines that it changes stand ${starts.length} times in ${path}`
      : `it does not apply, as the lines that it changes are not in ${path}`,
  );
}

function toHunks(known: Known, removed: Set<number>, addedAbove: Map<number, string[]>): Hunk[] {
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
