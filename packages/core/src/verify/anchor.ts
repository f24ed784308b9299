import { type Block, squash } from "../source/lines.js";
import type { LineRange } from "../source/place-finding.js";
import type { SourceFile } from "../source/source-file.js";

/** How far a model's line number may be off and still choose between identical lines. */
const TOLERANCE = 2;
/** Less than this, as part of a line, could match by chance. */
const MIN_FRAGMENT = 6;

export interface Anchor extends LineRange {
  /** False when the quote covers only part of its first or last line. */
  wholeLines: boolean;
}

/** Finds a quote in the new version of a file. The quote decides; the line number only breaks ties. */
export function anchor(
  source: SourceFile,
  quote: string,
  line: number,
): Anchor | { problem: string } {
  const readings = [quote, withoutListingMarks(quote)]
    .map(toNeedle)
    .filter((needle) => needle.length > 0);
  if (readings.length === 0) return { problem: "it quotes no code" };
  const matches = readings
    .map((needle) => search(source.code, needle))
    .find((all) => all.length > 0);
  if (!matches) {
    const wasRemoved = readings.some((needle) => search(source.oldCode, needle).length > 0);
    const where = wasRemoved ? "was removed from" : "is not in";
    return { problem: `the code that it quotes ${where} ${source.file.path}` };
  }
  const distance = (match: Anchor) => Math.max(match.line - line, line - match.endLine, 0);
  const choices = [
    matches,
    matches.filter((match) => match.line === line),
    matches.filter((match) => distance(match) <= TOLERANCE),
  ];
  const problem = `the code that it quotes stands ${matches.length} times in ${source.file.path}, and line ${line} does not say which`;
  return choices.find((choice) => choice.length === 1)?.[0] ?? { problem };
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
  return quote.trim() ? quote.trim().split(/\r?\n/).map(squash) : [];
}

function search(blocks: Block[], needle: string[]): Anchor[] {
  const allowFragments = needle.join("").length >= MIN_FRAGMENT;
  const last = needle.length - 1;
  const found: Anchor[] = [];
  for (const { start, lines } of blocks) {
    const texts = lines.map(squash);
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
