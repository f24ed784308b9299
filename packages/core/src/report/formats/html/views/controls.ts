import { count, type Finding, SEVERITIES } from "@codelens/findings";
import { SOURCE_NAMES } from "./finding.js";
import { type Content, html, type Markup, pathText } from "./markup.js";
import type { ListedFile, Outline } from "./outline.js";

const KEYS = [
  [["j", "k"], "Next and previous finding"],
  [["n", "p"], "Next and previous file"],
  [["x"], "Fold or unfold the file"],
  [["/"], "Search"],
  [["f"], "Only files with findings"],
  [["t"], "Switch the theme"],
  [["Esc"], "Clear the search, or close this"],
  [["?"], "This help"],
] as const;

export const LOGO = html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" aria-hidden="true" fill="none" stroke="#6e6ef0" stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"><circle cx="10.5" cy="10.5" r="8.5"/><path d="m17 17 5 5M7 10.5l2.5 2.5 4.5-5"/></svg>`;

/** What has the class `scripted` is hidden until the page's script runs. */
export function toolbar({ findings }: Outline, isComplete: boolean): Markup {
  const choices = <Value extends string>(field: "severity" | "source", values: readonly Value[]) =>
    values
      .map((value) => ({ value, total: findings.filter((each) => each[field] === value).length }))
      .filter(({ total }) => total > 0);
  const severities = choices("severity", SEVERITIES).map(
    ({ value, total }) =>
      html`<label class="chip" data-severity="${value}"><input type="checkbox" name="severity" value="${value}" checked>${value} <b>${total}</b></label>`,
  );
  const sources = choices("source", Object.keys(SOURCE_NAMES) as Finding["source"][]).map(
    ({ value, total }) => html`<option value="${value}">${SOURCE_NAMES[value]} (${total})</option>`,
  );
  // A link to a finding opens the page past the notice, so the toolbar repeats it.
  return html`<header class="toolbar">
    <a class="brand" href="#top">${LOGO}CodeLens${!isComplete && html` <span class="tag alarm">incomplete</span>`}</a>
    <form id="filters" class="scripted" role="search" autocomplete="off">
      <input type="search" id="search" placeholder="Search" aria-label="Search paths, findings and code" spellcheck="false">
      ${severities.length > 1 && html`<fieldset aria-label="Severity">${severities}</fieldset>`}
      ${sources.length > 1 && html`<select name="source" aria-label="Source"><option value="">all sources</option>${sources}</select>`}
      ${findings.length > 0 && html`<label class="chip"><input type="checkbox" name="only-findings">files with findings</label>`}
    </form>
    <div class="buttons scripted">
      <button type="button" id="theme">Theme</button>
      <button type="button" id="show-help" aria-label="Keyboard help">?</button>
    </div>
    <p id="filtered" hidden><span></span> <button type="reset" form="filters">Show all</button></p>
    <p id="spoken" role="status"></p>
  </header>`;
}

export function helpDialog(): Markup {
  const rows = KEYS.map(
    ([keys, effect]) =>
      html`<dt>${keys.map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${effect}</dd>`,
  );
  return html`<dialog id="help" aria-labelledby="help-title">
    <h2 id="help-title">Keyboard</h2>
    <dl>${rows}</dl>
    <footer>
      <label><input type="checkbox" id="use-keys" checked> Use these keys</label>
      <button type="button" id="close-help">Close</button>
    </footer>
  </dialog>`;
}

interface SectionLink {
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
