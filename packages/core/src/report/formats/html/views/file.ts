import { type Cause, count, type Finding, type Severity } from "@codelens/findings";
import { append } from "@codelens/findings/lists";
import type { FileReport } from "../../../report.js";
import { type Content, html, type Markup, pathText, prose } from "./markup.js";
import { type ListedFile, type Outline, rowId } from "./outline.js";
import { effectView, problemView } from "./problem.js";
import { attribute, type Row, rowView } from "./rows.js";

export function fileView(file: ListedFile, outline: Outline): Markup {
  const { id, path, change, problems } = file;
  const isFolded = change?.status === "deleted" && problems.length === 0;
  return html`<details class="file" id="${id}" data-path="${path}"${attribute("data-old-path", change?.oldPath)}${!change && html` data-unchanged`}${change?.status === "deleted" && html` data-deleted`}${!isFolded && html` open`}>
    <summary><h3>${pathText(path)}</h3>${change ? changeTags(change) : html`<span class="tag">not changed</span>`}</summary>
    <button type="button" class="isolate scripted">Only<span> this file</span></button>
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

/** A problem about a long stretch stands near its start, where the two are seen together. */
const MAX_LINES_ABOVE = 12;

/** A file's hunks with each problem under its lines. Any other problem stands between the hunks. */
function diffView(file: ListedFile, outline: Outline): Content {
  const { under, flags, standalone } = placeComments(file, outline);
  const takeStandalone = (before: number) => {
    const next = standalone.findIndex(({ line }) => line >= before);
    return standalone.splice(0, next < 0 ? standalone.length : next).map(({ view }) => view);
  };
  let lastLine = 0;
  const hunks = file.hunks.map((rows) => {
    const first = rows.find((row) => row.newLine)?.newLine;
    const skipped = first === undefined ? 0 : first - lastLine - 1;
    lastLine = rows.findLast((row) => row.newLine)?.newLine ?? lastLine;
    const lines = rows.map((row) => {
      const id = file.linkedRows.has(row) ? rowId(file, row) : undefined;
      return [rowView(row, { id, flag: flags.get(row) }), under.get(row)];
    });
    return [
      takeStandalone(first ?? Infinity),
      skipped > 0 && html`<div class="gap">${count(skipped, "unchanged line")}</div>`,
      html`<div class="code">${lines}</div>`,
    ];
  });
  return [hunks, takeStandalone(Infinity)];
}

function placeComments(file: ListedFile, outline: Outline) {
  const under = new Map<Row, Markup[]>();
  const flags = new Map<Row, Severity>();
  const standalone: { line: number; view: Markup }[] = [];
  const put = (line: number, severity: Severity, rows: Row[], view: Markup) => {
    for (const row of rows) flags.set(row, flags.get(row) ?? severity);
    const last = rows.slice(0, MAX_LINES_ABOVE).at(-1);
    if (last) append(under, last, view);
    else standalone.push({ line, view });
  };
  for (const problem of file.problems) {
    const { cause, findings, place, severity } = problem;
    const rows = cause ? rowsOfEdit(file, cause) : rowsOfFinding(file, findings[0]);
    put(place.line, severity, rows, problemView(problem, outline, rows.length > 0));
  }
  for (const { problem, finding } of file.effects) {
    const rows = rowsOfFinding(file, finding);
    put(finding.line, finding.severity, rows, effectView(problem, finding, rows.length > 0));
  }
  return { under, flags, standalone: standalone.sort((a, b) => a.line - b.line) };
}

function rowsOfFinding({ rows }: ListedFile, { line, endLine = line }: Finding): Row[] {
  const shown: Row[] = [];
  for (let row = rows.new.get(line); row && line <= endLine; row = rows.new.get(++line))
    shown.push(row);
  return shown;
}

/** The cause's line, and the changed lines that follow if they are few: they are what replaces it. */
function rowsOfEdit({ rows, hunks }: ListedFile, { side, line }: Cause): Row[] {
  const row = rows[side].get(line);
  if (!row) return [];
  const hunk = hunks.find((each) => each.includes(row)) ?? [];
  const rest = hunk.slice(hunk.indexOf(row));
  const end = rest.findIndex(({ kind }) => kind === "context");
  const edit = end < 0 ? rest : rest.slice(0, end);
  return side === "old" && edit.length > 0 && edit.length <= MAX_LINES_ABOVE ? edit : [row];
}
