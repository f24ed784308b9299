import { count } from "@codelens/findings";
import type { Report } from "../../../report.js";
import { NOT_DONE } from "../../../wording.js";
import { type Content, html, prose } from "./markup.js";
import { type Outline, placeView } from "./outline.js";

const MAX_UNFOLDED_FILES = 12;

/** The report's `overview`: what the change does, and the order in which to read it. */
export function guideView({ overview, files }: Report, outline: Outline): Content {
  if (!overview || files.length === 0) return undefined;
  const row = (title: Content, items: Content) =>
    html`<div class="group"><h3>${title}</h3><ul class="reasons">${items}</ul></div>`;
  const groups = overview.groups.map(({ title, files }, position) => {
    const list = html`<ul class="places">${files.map((path) => html`<li>${placeView(outline, { file: path })}</li>`)}</ul>`;
    return row(
      html`${position + 1}. ${prose(title)}`,
      files.length > MAX_UNFOLDED_FILES
        ? html`<li><details><summary>${count(files.length, "file")}</summary>${list}</details></li>`
        : html`<li>${list}</li>`,
    );
  });
  const notDone = overview.notDone.map(
    ({ issue, asked }) => html`<li><b>${issue}</b> ${prose(asked)}</li>`,
  );
  return html`<details class="section" id="guide" open>
    <summary><h2>What it does</h2></summary>
    <p class="purpose">${prose(overview.summary)}</p>
    <div class="card">${groups}${notDone.length > 0 && row(NOT_DONE, notDone)}</div>
  </details>`;
}
