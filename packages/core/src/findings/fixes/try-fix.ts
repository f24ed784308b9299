import type { Fix, GraphEvidence } from "@codelens/findings";
import { parseJson } from "@codelens/findings";
import { isProse } from "@codelens/git/paths";
import { OMITTED, withoutEmbeddedData } from "../../input/embedded-data.js";
import {
  type Block,
  collapseSpaces,
  indentOf,
  type LineRange,
  lineAt,
  lineNumbers,
  linesBetween,
} from "../../input/lines.js";
import { REDACTED, type Redact } from "../../input/secrets/redact.js";
import type { SourceFile } from "../../input/source-file.js";
import { type Anchor, withoutListingMarks } from "../anchor/anchor.js";
import { breaksNesting, countIndentErrors } from "./syntax.js";

const MAX_FIX_CHARS = 20_000;
const MAX_REPEATED_LINES = 10;

export type FixOutcome = { fix: Fix } | { fixRejected: string };

export interface FixContext extends Pick<GraphEvidence, "parses"> {
  redact: Redact;
}

export const reject = (fixRejected: string) => ({ fixRejected });

/** Repairs the usual mistakes in a proposed fix, and then checks it. */
export async function tryFix(
  source: SourceFile,
  range: Anchor,
  proposal: { quote: string; replacement: string },
  context: FixContext,
): Promise<FixOutcome> {
  const { line, endLine } = range;
  if (range.removed) return reject("the lines that it would replace are gone");
  if (!range.wholeLines) return reject("it does not replace whole lines");
  const originalLines = linesBetween(source.code, line, endLine);
  const original = originalLines.join("\n");
  if (original.length + proposal.replacement.length > MAX_FIX_CHARS)
    return reject("it is too long");

  // If the file itself has code fences, a fence in the replacement is content.
  const isLiteral = isProse(source.file.path) || withoutListingMarks(original) !== original;
  const toLines = (text: string) => trimLines(isLiteral ? text : withoutListingMarks(text));
  const proposed = withoutRepeatedContext(
    toLines(proposal.replacement),
    originalLines,
    source.code,
    range,
  );
  const lines = matchIndentation(proposed, originalLines, toLines(proposal.quote), source.code);
  return checkFix(source, range, lines, context);
}

/** Validates a fix that replaces `range` with `lines`. */
export async function checkFix(
  source: SourceFile,
  range: LineRange,
  lines: string[],
  { redact, parses }: FixContext,
): Promise<FixOutcome> {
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
  const fix = { line, endLine, original, replacement };
  const breaksSyntax =
    breaksNesting(source.file.path, original, replacement) ||
    breaksStructure(source, range, lines) ||
    (await introducesParseError(source, fix, parses));
  return breaksSyntax ? reject("it would break the syntax") : { fix };
}

function trimLines(text: string): string[] {
  const lines = text.split(/\r?\n/);
  const first = lines.findIndex((line) => line.trim());
  return first < 0 ? [] : lines.slice(first, lines.findLastIndex((line) => line.trim()) + 1);
}

/** Models often repeat the lines above or below, which applying the fix would double. */
function withoutRepeatedContext(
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
      if (other === undefined || collapseSpaces(text) !== collapseSpaces(other)) return false;
      return depthOf(text, base) === depthOf(other, original);
    });
  const around = (from: number, size: number) =>
    lineNumbers(from, from + size - 1).map((number) => lineAt(code, number));
  // A closing bracket may belong to the replacement, so it is dropped only if unbalanced.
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
  const isJson = (text: readonly string[]) => parseJson(text.join("\n")) !== undefined;
  return /\.json$/i.test(file.path) && isJson(before) && !isJson(after);
}

/** True only if the file parsed before the fix, and does not after it. */
async function introducesParseError(
  { file, code: [whole], isWhole }: SourceFile,
  { line, endLine, replacement }: Fix,
  parses: GraphEvidence["parses"],
): Promise<boolean> {
  if (!parses || !whole || !isWhole) return false;
  const check = (lines: string[]) => parses(file.path, `${lines.join("\n")}\n`).catch(() => {});
  const fixed = whole.lines.toSpliced(line - 1, endLine - line + 1, replacement);
  return (await check(fixed)) === false && (await check(whole.lines)) === true;
}

/** Gives `replacement` the indentation of the lines that it replaces, in the file's own characters. */
function matchIndentation(
  replacement: string[],
  original: string[],
  quote: string[],
  code: readonly Block[],
) {
  const base = firstIndent(original);
  const sample = original.map(indentOf).find(Boolean);
  const usesTabs = sample ? sample.startsWith("\t") : mostlyTabs(code);
  // A Makefile needs its tabs, even where most of it is indented with spaces.
  const keepsTabs = !usesTabs && !base && nearby(code).some((line) => line.startsWith("\t"));
  const step = spaceStep(usesTabs ? replacement : [...original, ...nearby(code)]);
  const lines = keepsTabs ? replacement : replacement.map((line) => convert(line, usesTabs, step));
  const current = firstIndent(lines);
  if (current === base) return lines;

  // If the quote has the right indentation, a different one in the replacement is deliberate, unless it is empty.
  const quotedRightly = firstIndent(quote) === base;
  const converted = lines.some((line, index) => line !== replacement[index]);
  if (quotedRightly && current !== "" && !converted) return lines;
  // Only the first line lost its indentation if the others are all at least as deep as the original.
  const rest = lines.slice(1).filter((line) => line.trim());
  const quotedRest = quote.slice(1).filter((line) => line.trim());
  const keptRest = quotedRest.length > 0 && quotedRest.every((line) => original.includes(line));
  const opensBlock = /[:{([]\s*$/.test(lines[0] ?? "");
  const deeper = rest.length > 0 && rest.every((line) => line.startsWith(base));
  const secondIsDeeper = indentOf(rest[0] ?? "").length > base.length;
  if (current === "" && (keptRest || (deeper && (!opensBlock || secondIsDeeper)))) {
    return [base + lines[0], ...lines.slice(1)];
  }
  return lines.map((line) =>
    line.trim() && line.startsWith(current) ? base + line.slice(current.length) : line,
  );
}

function firstIndent(lines: string[]): string {
  return indentOf(lines.find((line) => line.trim()) ?? "");
}

function nearby(code: readonly Block[]): string[] {
  return code[0]?.lines.slice(0, 500) ?? [];
}

function mostlyTabs(code: readonly Block[]): boolean {
  const starting = (prefix: string) =>
    nearby(code).filter((line) => line.startsWith(prefix)).length;
  return starting("\t") > starting("  ");
}

/** How many spaces make one level. */
function spaceStep(lines: string[]): number {
  const widths = lines
    .filter((line) => line.trim())
    .map((line) => /^\t*( *)/.exec(line)?.[1]?.length ?? 0);
  return widths.some((width) => width % 4 === 2) ? 2 : 4;
}

function convert(line: string, toTabs: boolean, step: number): string {
  const indent = indentOf(line);
  const level = " ".repeat(step);
  // Spaces after a tab align the line; they do not indent it.
  if (toTabs && indent.startsWith("\t")) return line;
  return (
    (toTabs ? indent.replaceAll(level, "\t") : indent.replaceAll("\t", level)) +
    line.slice(indent.length)
  );
}
