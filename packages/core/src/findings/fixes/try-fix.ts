import type { Fix, GraphEvidence } from "@codelens/findings";
import { isProse } from "@codelens/git/paths";
import { OMITTED, withoutEmbeddedData } from "../../input/embedded-data.js";
import {
  type Block,
  indentOf,
  type LineRange,
  lineAt,
  lineNumbers,
  linesBetween,
  squash,
} from "../../input/lines.js";
import { REDACTED } from "../../input/secrets/redact.js";
import type { SourceFile } from "../../input/source-file.js";
import { type Anchor, withoutListingMarks } from "../anchor/anchor.js";
import { firstIndent, matchIndentation } from "./indentation.js";
import { breaksNesting, countIndentErrors, isJson } from "./syntax.js";

const MAX_FIX_CHARS = 20_000;
const MAX_REPEATED_LINES = 10;

export type FixOutcome = { fix: Fix } | { fixRejected: string };

export const reject = (fixRejected: string) => ({ fixRejected });

/** Repairs the usual mistakes in a proposed fix, applies it to the code, and keeps it if that holds. */
export function tryFix(
  source: SourceFile,
  range: Anchor,
  proposal: { quote: string; replacement: string },
  redact: (text: string) => string,
): FixOutcome {
  const { line, endLine } = range;
  if (range.removed) return reject("the lines that it would replace are gone");
  if (!range.wholeLines) return reject("it does not replace whole lines");
  const originalLines = linesBetween(source.code, line, endLine);
  const original = originalLines.join("\n");
  if (original.length + proposal.replacement.length > MAX_FIX_CHARS)
    return reject("it is too long");

  // Where the file itself holds code fences, one in the replacement is meant.
  const isLiteral = isProse(source.file.path) || withoutListingMarks(original) !== original;
  const toLines = (text: string) => trimLines(isLiteral ? text : withoutListingMarks(text));
  const proposed = withoutRepeats(toLines(proposal.replacement), originalLines, source.code, range);
  const lines = matchIndentation(proposed, originalLines, toLines(proposal.quote), source.code);
  return checkFix(source, range, lines, redact);
}

/** Keeps the fix that puts `lines` in place of a range, unless it is of no use or does harm. */
export function checkFix(
  source: SourceFile,
  range: LineRange,
  lines: string[],
  redact: (text: string) => string,
): FixOutcome {
  const { line, endLine } = range;
  const original = linesBetween(source.code, line, endLine).join("\n");
  const replacement = lines.join("\n");
  if (original.length + replacement.length > MAX_FIX_CHARS) return reject("it is too long");
  if (replacement === original && lines.length > 0) return reject("it changes nothing");
  if (`${original}${replacement}`.includes(REDACTED) || redact(replacement) !== replacement) {
    return reject("it involves a secret");
  }
  if (replacement.includes(OMITTED) || withoutEmbeddedData(original) !== original)
    return reject("these lines hold embedded data");
  if (`${original}${replacement}`.includes("\uFFFD")) return reject("these lines are not UTF-8");
  if (/^[ \t]*(\/\/|#) ?\.\.\. ?(existing|rest|remaining|unchanged)/im.test(replacement)) {
    return reject("it leaves code out");
  }
  if (
    breaksNesting(source.file.path, original, replacement) ||
    breaksStructure(source, range, lines)
  ) {
    return reject("it would break the syntax");
  }
  return { fix: { line, endLine, original, replacement } };
}

function trimLines(text: string): string[] {
  const lines = text.split(/\r?\n/);
  const first = lines.findIndex((line) => line.trim());
  return first < 0 ? [] : lines.slice(first, lines.findLastIndex((line) => line.trim()) + 1);
}

/** Models often repeat the lines above or below, which applying the fix would double. */
function withoutRepeats(
  proposed: string[],
  original: string[],
  code: readonly Block[],
  range: Anchor,
): string[] {
  // An inner `end` or `return` has the text of the outer one, and another depth.
  const depthOf = (text: string, base: string[]) =>
    text.trim() && Math.sign(indentOf(text).length - firstIndent(base).length);
  const same = (own: string[], base: string[], others: (string | undefined)[]) =>
    own.every((text, index) => {
      const other = others[index];
      if (other === undefined || squash(text) !== squash(other)) return false;
      return depthOf(text, base) === depthOf(other, original);
    });
  const around = (from: number, size: number) =>
    lineNumbers(from, from + size - 1).map((number) => lineAt(code, number));
  // A closing bracket may well be the replacement's own, so it goes only if it is one too many.
  const isOwn = (rest: string[]) => breaksNesting("", original.join("\n"), rest.join("\n"));
  let lines = proposed;
  for (let size = Math.min(MAX_REPEATED_LINES, lines.length - 1); size > 0; size--) {
    const head = lines.slice(0, size);
    if (
      same(head, lines.slice(size), around(range.line - size, size)) &&
      !same(head, head, original)
    ) {
      lines = lines.slice(size);
      break;
    }
  }
  for (let size = Math.min(MAX_REPEATED_LINES, lines.length - 1); size > 0; size--) {
    const tail = lines.slice(-size);
    const repeats =
      same(tail, lines, around(range.endLine + 1, size)) &&
      !same(tail, lines, original.slice(-size));
    if (repeats && !isOwn(lines.slice(0, -size))) return lines.slice(0, -size);
  }
  return lines;
}

/** For the formats whose structure can be checked in the code around the fix. */
function breaksStructure({ file, code }: SourceFile, range: LineRange, lines: string[]): boolean {
  const block = code.findLast(({ start }) => start <= range.line);
  if (!block) return false;
  const before = block.lines;
  const after = before.toSpliced(
    range.line - block.start,
    range.endLine - range.line + 1,
    ...lines,
  );
  if (/\.pyi?$/i.test(file.path)) return countIndentErrors(after) > countIndentErrors(before);
  return /\.json$/i.test(file.path) && isJson(before.join("\n")) && !isJson(after.join("\n"));
}

/** A file that the parser could not read before the fix proves nothing against it. */
export async function stopsParsing(
  { file, code: [whole], isWhole }: SourceFile,
  { line, endLine, replacement }: Fix,
  parses: GraphEvidence["parses"],
): Promise<boolean> {
  if (!parses || !whole || !isWhole) return false;
  const check = (lines: string[]) => parses(file.path, `${lines.join("\n")}\n`).catch(() => {});
  const fixed = whole.lines.toSpliced(line - 1, endLine - line + 1, replacement);
  return (await check(fixed)) === false && (await check(whole.lines)) === true;
}
