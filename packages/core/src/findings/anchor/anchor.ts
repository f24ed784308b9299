import { withoutEmbeddedData } from "../../input/embedded-data.js";
import {
  type Block,
  collapseSpaces,
  diffLines,
  type LineRange,
  lineAt,
} from "../../input/lines.js";
import type { SourceFile } from "../../input/source-file.js";

/** How far a model's line number may be off and still choose between identical lines. */
const TOLERANCE = 2;
/** Less than this, as part of a line, could match by chance. */
const MIN_FRAGMENT = 6;

export interface Anchor extends LineRange {
  /** False when the quote covers only part of its first or last line. */
  wholeLines: boolean;
  /** The quoted lines that the change removes. */
  removed?: string[];
}

/** Finds a quote in a file, or among its removed lines. The quote decides; the line number only breaks ties. */
export function anchor(
  source: SourceFile,
  quote: string,
  line: number,
): Anchor | { problem: string } {
  const variants = [quote, withoutListingMarks(quote), withoutDiffMarks(quote)]
    .map(toNeedle)
    .filter((needle) => needle.length > 0);
  if (variants.length === 0) return { problem: "it quotes no code" };
  const searchIn = (blocks: readonly Block[]) =>
    variants.map((needle) => search(blocks, needle)).find((all) => all.length > 0) ?? [];
  const distance = (match: Anchor) => Math.max(match.line - line, line - match.endLine, 0);
  const matches = searchIn(source.code);
  const near = matches.filter((match) => distance(match) <= TOLERANCE);
  // A listing shows no numbers for removed lines, so the nearest match is taken.
  const [removal] = (near.length > 0 ? [] : searchIn(source.oldCode))
    .flatMap((match) => anchorAtRemoval(source, match) ?? [])
    .sort((a, b) => distance(a) - distance(b));
  if (removal && (matches.length === 0 || distance(removal) <= TOLERANCE)) return removal;
  const { path } = source.file;
  if (matches.length === 0) return { problem: `the code that it quotes is not in ${path}` };
  const choices = [matches, matches.filter((match) => match.line === line), near];
  const problem = `the code that it quotes stands ${matches.length} times in ${path}, and line ${line} does not say which`;
  return choices.find((choice) => choice.length === 1)?.[0] ?? { problem };
}

/** Turns a match in the old version into the line that follows its removal, or else the one before. */
function anchorAtRemoval(
  { file, code, oldCode }: SourceFile,
  match: LineRange,
): Anchor | undefined {
  const gone = diffLines(file).filter(
    ({ kind, oldLine }) => kind === "removed" && oldLine >= match.line && oldLine <= match.endLine,
  );
  if (!gone[0]) return undefined;
  const next = gone[0].newLine;
  const line = Math.max(1, lineAt(code, next) === undefined ? next - 1 : next);
  const removed = gone.map(({ oldLine }) => lineAt(oldCode, oldLine) ?? "");
  return { line, endLine: line, wholeLines: false, removed };
}

/** Takes off the signs of a diff, where a model wrote its quote as one. */
function withoutDiffMarks(text: string): string {
  const lines = text.split(/\r?\n/);
  if (!lines.every((line) => /^([ +-]|$)/.test(line))) return "";
  const isRemoval = !lines.some((line) => line.startsWith("+"));
  return lines.flatMap((line) => (isRemoval || line[0] !== "-" ? line.slice(1) : [])).join("\n");
}

/** Takes off a code fence or the listing's gutter, where a model copied one. */
export function withoutListingMarks(text: string): string {
  const lines = text.replace(/^```\w*\n([\s\S]*?)\n?```\s*$/, "$1").split(/\r?\n/);
  const gutter = /^ *(\d+\+?|-)\|/;
  if (!lines.every((line) => gutter.test(line) || line === "")) return lines.join("\n");
  const kept = lines.filter((line) => !/^ *-\|/.test(line));
  return (kept.length > 0 ? kept : lines).map((line) => line.replace(gutter, "")).join("\n");
}

function toNeedle(quote: string): string[] {
  return quote.trim() ? quote.trim().split(/\r?\n/).map(collapseSpaces) : [];
}

function search(blocks: readonly Block[], needle: string[]): Anchor[] {
  const allowFragments = needle.join("").length >= MIN_FRAGMENT;
  const last = needle.length - 1;
  const found: Anchor[] = [];
  for (const { start, lines } of blocks) {
    const texts = lines.map((text) => collapseSpaces(withoutEmbeddedData(text)));
    for (let offset = 0; offset + last < texts.length; offset++) {
      const wholeLines = needle.every((part, index) => texts[offset + index] === part);
      const holds = (part: string, index: number) => {
        const text = texts[offset + index] ?? "";
        if (last === 0) return text.includes(part);
        if (index === 0) return text.endsWith(part);
        return index === last ? text.startsWith(part) : text === part;
      };
      if (wholeLines || (allowFragments && needle.every(holds))) {
        found.push({ line: start + offset, endLine: start + offset + last, wholeLines });
      }
    }
  }
  return found;
}
