import { clip, type Finding } from "@codelens/findings";
import { whyWithheld } from "@codelens/git/files";
import { shortHash } from "../../input/hash.js";
import { collapseSpaces, type LineRange, lineAt, linesBetween } from "../../input/lines.js";
import type { SourceFile } from "../../input/source-file.js";

const MARGIN = 2;
const MAX_EXCERPT_LINES = 12;
const MAX_EXCERPT_WIDTH = 240;

type Place = Pick<
  Finding,
  "fingerprint" | "rule" | "file" | "line" | "endLine" | "inDiff" | "excerpt" | "removed"
>;

/** Computes a finding's location, excerpt and fingerprint. A `subject` is hashed in place of the code. */
export function findingLocator(
  source: SourceFile,
): (rule: string, range: LineRange & Pick<Finding, "removed">, subject?: string) => Place {
  let repeats: Map<number, number> | undefined;
  return (
    rule,
    { line, endLine, removed },
    subject = removed?.map(collapseSpaces).find(Boolean),
  ) => {
    let touched: number | undefined;
    for (let number = endLine; number >= line; number--) {
      if (source.touched.has(number)) touched = number;
    }
    // The fingerprint hashes one line, since the extent of a model's quote varies between runs.
    const keyLine = touched ?? line;
    const code = collapseSpaces(lineAt(source.code, keyLine) ?? "");
    repeats ??= countRepeats(source);
    const { path } = source.file;
    const identity = subject === undefined ? [code, repeats.get(keyLine) ?? 0] : [subject];
    const isShown = !whyWithheld(source.file) && lineAt(source.code, line) !== undefined;
    return {
      fingerprint: shortHash(rule, path, ...identity),
      rule,
      file: path,
      line,
      ...(endLine > line && { endLine }),
      inDiff: touched !== undefined || removed !== undefined,
      ...(removed && { removed: removed.slice(0, MAX_EXCERPT_LINES).map(shortened) }),
      ...(isShown && { excerpt: excerptOf(source.code, line, endLine) }),
    };
  };
}

export const salted = (fingerprint: string, salt: string | undefined) =>
  salt === undefined ? fingerprint : shortHash(fingerprint, salt);

/** For each line that repeats an earlier one, how many came before it. */
function countRepeats(source: SourceFile): Map<number, number> {
  const seen = new Map<string, number>();
  const repeats = new Map<number, number>();
  for (const { start, lines } of source.code) {
    lines.map(collapseSpaces).forEach((text, offset) => {
      const before = seen.get(text) ?? 0;
      if (before > 0) repeats.set(start + offset, before);
      seen.set(text, before + 1);
    });
  }
  return repeats;
}

export function excerptOf(
  code: SourceFile["code"],
  line: number,
  endLine = line,
): Finding["excerpt"] {
  const isKnown = (number: number) => lineAt(code, number) !== undefined;
  let first = line;
  while (first > line - MARGIN && isKnown(first - 1)) first--;
  let last = line;
  while (last < Math.min(endLine + MARGIN, first + MAX_EXCERPT_LINES - 1) && isKnown(last + 1))
    last++;
  return { startLine: first, lines: linesBetween(code, first, last).map(shortened) };
}

const shortened = (text: string) => clip(text, MAX_EXCERPT_WIDTH + 1);
