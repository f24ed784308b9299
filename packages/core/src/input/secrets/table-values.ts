import { secretAt } from "./judge-value.js";
import { captureAt, listAt, matchEnd } from "./literals.js";
import { classifyName, type SecretName } from "./names.js";
import type { Secret, Span } from "./secret.js";
import type { Syntax } from "./syntax.js";

const INSERT =
  /\bINSERT INTO [\w."`[\]]{1,100}\s{0,20}\(([^()]{1,1000})\)\s{0,80}VALUES\s{0,80}\(/gi;
const NEXT_ROW = /\s{0,80},\s{0,80}\(/y;
/** A Markdown table, or the rows of a PostgreSQL dump. */
const HEADED_ROWS =
  /^(?:(\|.{1,500})\r?\n\|[-:| ]+|COPY [\w."]{1,100} \((.{1,1000})\) FROM stdin;)\r?\n/gm;

/** Values in a column whose heading names a secret: CSV, SQL and Markdown. */
export function findTableValues(text: string, path: string, syntax: Syntax): Secret[] {
  const secrets: Secret[] = [];
  const addRow = (columns: (SecretName | undefined)[], cells: (Span | undefined)[]) =>
    cells.forEach((cell, position) => {
      const name = columns[position];
      const secret = cell && name && secretAt(text, cell, name, syntax);
      if (secret) secrets.push(secret);
    });
  const addLines = (headings: string[], from: number, separator: string, endsTable?: RegExp) => {
    const columns = columnsOf(headings);
    if (!columns.some(Boolean)) return;
    for (let start = from; start < text.length; ) {
      const line = text.slice(start, matchEnd(/[^\n]*/y, text, start));
      if (endsTable?.test(line)) break;
      addRow(columns, cellsOf(line, start, separator));
      start += line.length + 1;
    }
  };

  if (/\.[ct]sv$/i.test(path)) {
    const [header = ""] = text.split("\n", 1);
    const separator = /[,;\t|]/.exec(header)?.[0] ?? ",";
    addLines(header.split(separator), header.length + 1, separator);
  }
  for (const { 0: head, 1: markdown, 2: copied = "", index } of text.matchAll(HEADED_ROWS)) {
    const from = index + head.length;
    if (markdown) addLines(markdown.split("|"), from, "|", /^(?!\|)|^\|[-:| ]+\r?$/);
    else addLines(copied.split(","), from, "\t", /^(\\\.|COPY )/);
  }
  for (const { 0: head, 1: headings = "", index } of text.matchAll(INSERT)) {
    const columns = columnsOf(headings.split(","));
    let at = columns.some(Boolean) ? index + head.length : undefined;
    while (at !== undefined) {
      const row = listAt(text, at);
      addRow(columns, row?.strings ?? []);
      at = row && matchEnd(NEXT_ROW, text, row.end);
    }
  }
  return secrets;
}

function columnsOf(headings: string[]): (SecretName | undefined)[] {
  return headings
    .map((heading) => classifyName(heading.trim().slice(0, 80)))
    .map((name) => (name?.strength === "strong" ? name : undefined));
}

function cellsOf(line: string, lineStart: number, separator: string): Span[] {
  const cell = new RegExp(` *(?:"((?:[^"]|"")*)"|\`([^\`]*)\`|([^${separator}\\r]*))`, "dy");
  const cells: Span[] = [];
  for (let at = 0; at >= 0; ) {
    const { start = at, end = at } = captureAt(cell, line, at) ?? {};
    const length = line.slice(start, end).trimEnd().length;
    cells.push({ start: lineStart + start, end: lineStart + start + length });
    const next = line.indexOf(separator, end);
    at = next < 0 ? next : next + 1;
  }
  return cells;
}
