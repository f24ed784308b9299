import { count, type Evidence } from "@codelens/findings";
import { type Content, html, type Markup, prose } from "./markup.js";
import { type ListedProblem, type Outline, placeView, rowAt } from "./outline.js";
import { rowsOfExcerpt, rowView } from "./rows.js";

/** With more, each shows its own line alone. */
const MAX_WITH_MARGINS = 3;
const MAX_UNFOLDED = 10;

/** Each cited place with its code, so that the reader need not leave the problem. */
export function evidenceView(all: Evidence[], problem: ListedProblem, outline: Outline): Content {
  const { place, anchor, cause } = problem;
  const items = all.map((item) => {
    const { file, line, side = "new", note } = item;
    // That line is just above.
    const isOwn = !cause && file === place.file && line === place.line && side === "new";
    const rows = isOwn ? [] : citedRows(item, outline, all.length <= MAX_WITH_MARGINS);
    return html`<li data-path="${file}"><p>${placeView(outline, item, anchor)} ${prose(note)}</p>${rows.length > 0 && html`<div class="code quoted">${rows}</div>`}</li>`;
  });
  const list = (part: Markup[]) => html`<ul class="evidence" aria-label="Evidence">${part}</ul>`;
  const rest = items.splice(MAX_UNFOLDED);
  return [
    items.length > 0 && list(items),
    rest.length > 0 &&
      html`<details><summary>${count(rest.length, "more place")}</summary>${list(rest)}</details>`,
  ];
}

function citedRows(item: Evidence, outline: Outline, hasMargins: boolean): Markup[] {
  const inDiff = rowAt(outline, item);
  if (inDiff) return [rowView(inDiff)];
  const { excerpt, line, side = "new" } = item;
  return (excerpt ? rowsOfExcerpt(excerpt, side) : []).flatMap((row) => {
    const isCited = row[`${side}Line`] === line;
    return isCited || hasMargins ? rowView(row, { isCited: isCited && hasMargins }) : [];
  });
}
