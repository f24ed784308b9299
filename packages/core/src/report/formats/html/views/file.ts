import { count, type Severity } from "@codelens/findings";
import { append } from "@codelens/findings/lists";
import type { FileReport } from "../../../report.js";
import { findingView } from "./finding.js";
import { type Content, html, type Markup, pathText, prose } from "./markup.js";
import { type ListedFile, type ListedFinding, lineId, type Outline } from "./outline.js";
import { rowView } from "./rows.js";

export function fileView(file: ListedFile, outline: Outline): Markup {
  const { id, path, change, findings } = file;
  const isFolded = change?.status === "deleted" && findings.length === 0;
  return html`<details class="file" id="${id}" data-path="${path}"${!change && html` data-unchanged`}${!isFolded && html` open`}>
    <summary><h3>${pathText(path)}</h3>${change ? changeTags(change) : html`<span class="tag">not changed</span>`}</summary>
    ${change && notes(change)}
    ${diffView(file, outline)}
    ${change?.diff && cuts(change.diff)}
  </details>`;
}

export function sizeView({ additions, deletions }: Pick<FileReport, "additions" | "deletions">) {
  const [plus, minus] = [additions, deletions].map((lines) => lines.toLocaleString("en-US"));
  return html`<span class="size"><span class="plus">+${plus}</span> <span class="minus">−${minus}</span></span>`;
}

function changeTags(change: FileReport): Content {
  const { status, review } = change;
  return [
    status !== "modified" && html`<span class="tag">${status}</span>`,
    review === "skipped" && html`<span class="tag">skipped</span>`,
    review === "failed" && html`<span class="tag alarm">not reviewed</span>`,
    sizeView(change),
  ];
}

function notes(change: FileReport): Content {
  const { oldPath, status, review, reason = "no reason given", summary, testNeeded, diff } = change;
  const hasLines = change.additions + change.deletions > 0;
  const lines = [
    oldPath && html`${status === "renamed" ? "Renamed" : "Copied"} from ${pathText(oldPath)}`,
    review === "failed" && html`<b>Not reviewed:</b> ${prose(reason)}`,
    review === "skipped" && html`<b>Skipped:</b> ${prose(reason)}`,
    review === "static" && !hasLines && html`<b>No lines changed:</b> ${prose(reason)}`,
    summary && prose(summary),
    testNeeded && html`<b>Test needed:</b> ${prose(testNeeded)}`,
    hasLines && !diff && "Its changed lines are not in this report.",
  ];
  return lines.map((line) => line && html`<p class="note">${line}</p>`);
}

function cuts({ omittedLines, shortenedLines }: NonNullable<FileReport["diff"]>): Content {
  return [
    omittedLines && `${count(omittedLines, "more line")} of this diff left out.`,
    shortenedLines && `${count(shortenedLines, "long line")} cut short, at “…”.`,
  ].map(
    (text) =>
      !!text && html`<p class="note cut">${text} The limit is the page's, not the review's.</p>`,
  );
}

/** A finding about a long stretch stands near its start, where the two are seen together. */
const MAX_LINES_ABOVE = 12;

/** A file's hunks with each finding under its lines. Any other finding stands between the hunks. */
function diffView(file: ListedFile, outline: Outline): Content {
  const { under, flags, standalone } = placeFindings(file);
  const takeStandalone = (before: number) => {
    const next = standalone.findIndex(({ line }) => line >= before);
    const taken = standalone.splice(0, next < 0 ? standalone.length : next);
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
      takeStandalone(first ?? Infinity),
      skipped > 0 && html`<div class="gap">${count(skipped, "unchanged line")}</div>`,
      html`<div class="code">${lines}</div>`,
    ];
  });
  return [hunks, takeStandalone(Infinity)];
}

function placeFindings({ findings, shownLines }: ListedFile) {
  const under = new Map<number, ListedFinding[]>();
  const flags = new Map<number, Severity>();
  const standalone: ListedFinding[] = [];
  for (const finding of findings) {
    const { line, endLine = line, severity } = finding;
    if (!shownLines.has(line)) {
      standalone.push(finding);
      continue;
    }
    let last = line;
    while (last < endLine && shownLines.has(last + 1)) last++;
    for (let number = line; number <= last; number++)
      flags.set(number, flags.get(number) ?? severity);
    append(under, Math.min(last, line + MAX_LINES_ABOVE - 1), finding);
  }
  return { under, flags, standalone: standalone.sort((a, b) => a.line - b.line) };
}
