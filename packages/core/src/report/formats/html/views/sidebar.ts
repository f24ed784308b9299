import { count } from "@codelens/findings";
import { type Content, html, type Markup, pathText } from "./markup.js";
import type { ListedFile, Outline } from "./outline.js";

export interface SectionLink {
  id: string;
  title: string;
  total?: number;
}

export function sidebar(sections: SectionLink[], { files }: Outline): Markup {
  const links = sections.map(
    ({ id, title, total }) =>
      html`<li><a href="#${id}">${title}${total !== undefined && html` <span class="tally">${total}</span>`}</a></li>`,
  );
  return html`<nav aria-label="Contents">
    <ul class="sections">${links}</ul>
    <ul class="file-list">${byFolder([...files.values()]).map(folderView)}</ul>
  </nav>`;
}

interface Folder {
  name: string;
  files: ListedFile[];
}

/** Joins only neighbours, so that the list keeps the order of the page. */
function byFolder(files: ListedFile[]): Folder[] {
  const folders: Folder[] = [];
  for (const file of files) {
    const name = file.path.slice(0, file.path.lastIndexOf("/") + 1);
    if (folders.at(-1)?.name !== name) folders.push({ name, files: [] });
    folders.at(-1)?.files.push(file);
  }
  return folders;
}

function folderView({ name, files }: Folder): Markup {
  const links = files.map(
    (file) =>
      html`<li data-for="${file.id}"><a href="#${file.id}" title="${file.path}">${pathText(file.path.slice(name.length))}${fileState(file)}</a></li>`,
  );
  return html`<li>${name && html`<div class="folder"><bdi dir="ltr">${name}</bdi></div>`}<ul>${links}</ul></li>`;
}

function fileState({ findings, change }: ListedFile): Content {
  const [worst] = findings;
  return [
    change?.review === "failed" && html`<span class="tag alarm">not reviewed</span>`,
    change?.review === "skipped" && html`<span class="tag">skipped</span>`,
    worst &&
      html`<span class="tally" data-severity="${worst.severity}" title="${count(findings.length, "finding")}">${findings.length}</span>`,
  ];
}
