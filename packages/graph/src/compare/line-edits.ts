import { append } from "@codelens/findings/lists";
import type { ChangedFile, DiffLine } from "@codelens/git";
import type { Comparison } from "./comparison.js";

const WORD = /([A-Za-z_]\w*(?:-\w+)*)/;
/** Longer lines are data, or minified. */
const MAX_LINE = 1000;

/** One word that a line has in place of another. */
export interface Rename {
  from: string;
  to: string;
  file: ChangedFile;
  oldLine: number;
  newLine: number;
}

export const linesOf = ({ hunks }: ChangedFile, kind: DiffLine["kind"]) =>
  hunks.flatMap(({ lines }) => lines.filter((line) => line.kind === kind));

/** The words at odd places, and what stands between them. */
const split = ({ text }: DiffLine) =>
  text.length > MAX_LINE ? [] : text.trim().replace(/[,;]$/, "").split(WORD);

/** A word that may be a name which patterns tell: one with parts, or next to a quote, a colon or a slash. */
const NAME_LIKE =
  /\b\w*(?:[a-z\d][A-Z]|[A-Z]{2}[a-z]|\w[_-]\w)[\w-]*|(?<=["':/[])\w+|\b\w+(?=["':\]]| ?=)/g;

/** A comment, though not a style's `#id`, or protobuf's list of names that must stay unused. */
const DEFINES_NOTHING = /^\s*(\/[/*]|<!--|--\s|#(?![\w-].*[{,])|reserved\b)/;

/** Whether a file has fewer of some such word, which it has to for its definition to be gone. */
export function losesWords(file: ChangedFile): boolean {
  const counts = new Map<string, number>();
  for (const line of file.hunks.flatMap(({ lines }) => lines)) {
    if (line.kind === "context" || DEFINES_NOTHING.test(line.text.slice(0, MAX_LINE))) continue;
    for (const word of line.text.slice(0, MAX_LINE).match(NAME_LIKE) ?? [])
      counts.set(word, (counts.get(word) ?? 0) + (line.kind === "added" ? 1 : -1));
  }
  return [...counts.values()].some((count) => count < 0);
}

export const renamesOf = (comparison: Comparison): Rename[] =>
  comparison.keep("renames", () => comparison.ownFiles.flatMap(renamesIn));

/** The removed lines that differ from an added line of their hunk in one word alone. */
function renamesIn(file: ChangedFile): Rename[] {
  return file.hunks.flatMap(({ lines }) => {
    const byShape = new Map<string, DiffLine[]>();
    const shapeOf = (parts: string[]) => parts.filter((_, at) => at % 2 === 0).join("\0");
    for (const line of lines)
      if (line.kind === "added") append(byShape, shapeOf(split(line)), line);
    return lines.flatMap((line) => {
      const old = line.kind === "removed" ? split(line) : [];
      // Lines that are replaced keep their order, so only the next of its shape is tried.
      const others = old.length > 1 ? byShape.get(shapeOf(old)) : undefined;
      const [other] = others ?? [];
      if (!other) return [];
      const changed = split(other).flatMap((to, at) =>
        to === old[at] ? [] : [[old[at] ?? "", to]],
      );
      if (new Set(changed.map(String)).size > 1) return [];
      others?.shift();
      const [[from, to] = []] = changed;
      return from && to ? { from, to, file, oldLine: line.oldLine, newLine: other.newLine } : [];
    });
  });
}
