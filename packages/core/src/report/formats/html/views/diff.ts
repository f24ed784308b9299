import { count, type Severity } from "@codelens/findings";
import { findingView } from "./finding.js";
import { type Content, html } from "./markup.js";
import { type ListedFile, type ListedFinding, lineId, type Outline } from "./outline.js";
import { rowView } from "./rows.js";

/** A finding about a long stretch stands near its start, where the two are seen together. */
const MAX_LINES_ABOVE = 12;

/** A file's hunks with each finding under its lines. Any other finding stands between the hunks. */
export function diffView(file: ListedFile, outline: Outline): Content {
  const { under, flags, apart } = placeFindings(file);
  const takeApart = (before: number) => {
    const next = apart.findIndex(({ line }) => line >= before);
    const taken = apart.splice(0, next < 0 ? apart.length : next);
    return taken.map((finding) => findingView(finding, outline, false));
  };
  let lastLine = 0;
  const hunks = file.hunks.map((rows) => {
    const first = rows.find((row) => row.newLine)?.newLine;
    const skipped = first === undefined ? 0 : first - lastLine - 1;
    lastLine = rows.findLast((row) => row.newLine)?.newLine ?? lastLine;
    const lines = rows.map((row) => {
      const { newLine = 0 } = row;
      const id = file.linkedLines.has(newLine) ? lineId(file, newLine) : undefined;
      return [
        rowView(row, { id, flag: flags.get(newLine) }),
        under.get(newLine)?.map((finding) => findingView(finding, outline, true)),
      ];
    });
    return [
      takeApart(first ?? Infinity),
      skipped > 0 && html`<div class="gap">${count(skipped, "unchanged line")}</div>`,
      html`<div class="code">${lines}</div>`,
    ];
  });
  return [hunks, takeApart(Infinity)];
}

function placeFindings({ findings, shownLines }: ListedFile) {
  const under = new Map<number, ListedFinding[]>();
  const flags = new Map<number, Severity>();
  const apart: ListedFinding[] = [];
  for (const finding of findings) {
    const { line, endLine = line, severity } = finding;
    if (!shownLines.has(line)) {
      apart.push(finding);
      continue;
    }
    let last = line;
    while (last < endLine && shownLines.has(last + 1)) last++;
    for (let number = line; number <= last; number++)
      flags.set(number, flags.get(number) ?? severity);
    const anchor = Math.min(last, line + MAX_LINES_ABOVE - 1);
    under.set(anchor, [...(under.get(anchor) ?? []), finding]);
  }
  return { under, flags, apart: apart.sort((a, b) => a.line - b.line) };
}
