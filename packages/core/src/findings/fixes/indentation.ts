import { type Block, indentOf } from "../../input/lines.js";

/** Gives `replacement` the indentation of the lines that it replaces, in the file's own characters. */
export function matchIndentation(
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

  // A model that quoted the indentation rightly and then changed it meant to, unless it gave none.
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

export function firstIndent(lines: string[]): string {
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
