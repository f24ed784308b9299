import type { Finding, Fix, Severity } from "@codelens/findings";
import { commonEnds } from "@codelens/findings/lists";
import type { Side } from "@codelens/git";
import type { FileDiff } from "../../../report.js";
import { type Content, codeText, html, type Markup } from "./markup.js";

/** A line of code as the page shows it. */
export interface Row {
  kind: "context" | "added" | "removed" | "remark";
  text: string;
  oldLine?: number;
  newLine?: number;
  /** The stretch of `text` that differs from the line that it replaces, or that replaces it. */
  edit?: [start: number, end: number];
}

const KINDS: Record<string, Row["kind"]> = { "+": "added", "-": "removed", "\\": "remark" };

export function rowsOfHunk({ oldLine, newLine, lines }: FileDiff["hunks"][number]): Row[] {
  const rows = lines.map((line): Row => {
    const kind = KINDS[line.charAt(0)] ?? "context";
    return {
      kind,
      text: line.slice(1),
      oldLine: kind === "context" || kind === "removed" ? oldLine++ : undefined,
      newLine: kind === "context" || kind === "added" ? newLine++ : undefined,
    };
  });
  markEdits(rows.filter(({ kind }) => kind !== "remark"));
  return rows;
}

/** A fix may restate lines that it leaves alone. Those at its ends are shown once. */
export function rowsOfFix({ line, original, replacement }: Fix): Row[] {
  const [old, fresh] = [original.split("\n"), replacement ? replacement.split("\n") : []];
  const { head, tail } = commonEnds(old, fresh);
  const signed = (sign: string, texts: string[]) => texts.map((text) => sign + text);
  const lines = [
    ...signed(" ", old.slice(0, head)),
    ...signed("-", old.slice(head, old.length - tail)),
    ...signed("+", fresh.slice(head, fresh.length - tail)),
    ...signed(" ", old.slice(old.length - tail)),
  ];
  return rowsOfHunk({ oldLine: line, newLine: line, lines });
}

export function rowsOfExcerpt(
  { startLine, lines }: NonNullable<Finding["excerpt"]>,
  side: Side = "new",
): Row[] {
  return lines.map((text, offset) => ({
    kind: "context",
    text,
    [`${side}Line`]: startLine + offset,
  }));
}

/** Pairs removed lines with added ones only where there are as many of each. */
function markEdits(rows: Row[]): void {
  const signs = rows.map(({ kind }) => kind[0]).join("");
  for (const { index, 1: removed = "", 2: added = "" } of signs.matchAll(/(r+)(a*)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = index; at < index + removed.length; at++)
      markEdit(rows[at] as Row, rows[at + removed.length] as Row);
  }
}

function markEdit(before: Row, after: Row): void {
  const words = ({ text }: Row) => text.match(/[\p{L}\p{M}\p{N}_]+|./gsu) ?? [];
  const [old, fresh] = [words(before), words(after)];
  const { head, tail } = commonEnds(old, fresh);
  const [start, end] = [old.slice(0, head).join(""), old.slice(old.length - tail).join("")];
  // Lines with next to nothing in common are no edit of each other.
  if ((start + end).trim().length < 3) return;
  for (const row of [before, after]) {
    const stop = row.text.length - end.length;
    if (stop > start.length) row.edit = [start.length, stop];
  }
}

export const attribute = (name: string, value: string | number | undefined) =>
  value !== undefined && html` ${name}="${value}"`;

interface RowMarks {
  id?: string;
  flag?: Severity;
  isCited?: boolean;
}

/** The style sheet draws the numbers and the sign, so that copying lines gives just the code. */
export function rowView(row: Row, { id, flag, isCited }: RowMarks = {}): Markup {
  const attributes = [
    attribute("id", id),
    attribute("data-old", row.oldLine),
    attribute("data-new", row.newLine),
    attribute("data-severity", flag),
  ];
  return html`<div class="row ${row.kind}${isCited && " cited"}"${attributes}><code>${rowText(row)}</code></div>`;
}

function rowText({ text, edit }: Row): Content {
  if (!edit) return codeText(text);
  const [start, end] = edit;
  return html`${codeText(text.slice(0, start))}<mark>${codeText(text.slice(start, end))}</mark>${codeText(text.slice(end))}`;
}
