import type { Severity } from "@codelens/findings";
import { type Content, codeText, html, type Markup } from "./markup.js";
import type { Row } from "./rows.js";

const attribute = (name: string, value: string | number | undefined) =>
  value !== undefined && html` ${name}="${value}"`;

/** The style sheet draws the numbers and the sign, so that copying lines gives just the code. */
export function rowView(row: Row, { id, flag }: { id?: string; flag?: Severity } = {}): Markup {
  const attributes = [
    attribute("id", id),
    attribute("data-old", row.oldLine),
    attribute("data-new", row.newLine),
    attribute("data-severity", flag),
  ];
  return html`<div class="row ${row.kind}"${attributes}><code>${rowText(row)}</code></div>`;
}

function rowText({ text, edit }: Row): Content {
  if (!edit) return codeText(text);
  const [start, end] = edit;
  return html`${codeText(text.slice(0, start))}<mark>${codeText(text.slice(start, end))}</mark>${codeText(text.slice(end))}`;
}
