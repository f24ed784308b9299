import { html, type Markup, pathText } from "./markup.js";
import { idOfPlace, type Outline } from "./outline.js";

/** A place in the code, as a link where the page shows its file. */
export function placeView(outline: Outline, path: string, line?: number): Markup {
  const id = idOfPlace(outline, path, line);
  const text = html`${pathText(path)}${line !== undefined && `:${line}`}`;
  return id
    ? html`<a class="place" href="#${id}">${text}</a>`
    : html`<span class="place">${text}</span>`;
}
