import { type Finding, SEVERITIES } from "@codelens/findings";
import type { Report } from "../../../report.js";
import { type Content, html, type Markup, pathText } from "./markup.js";
import { type ListedFile, type ListedProblem, type Outline, problemsIn } from "./outline.js";
import { SOURCE_NAMES } from "./problem.js";

const KEYS = [
  [["j", "k"], "Next and previous problem"],
  [["n", "p"], "Next and previous file"],
  [["x"], "Fold or unfold the file"],
  [["o"], "Only this file, or all again"],
  [["/"], "Search for words, path:line or file:path"],
  [["Enter"], "Next match; with Shift, the previous"],
  [["f"], "Only files with problems"],
  [["t"], "Switch the theme"],
  [["Esc"], "Clear the search, or close this"],
  [["?"], "This help"],
] as const;

export const LOGO = html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" aria-hidden="true" fill="none" stroke="#6e6ef0" stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"><circle cx="10.5" cy="10.5" r="8.5"/><path d="m17 17 5 5M7 10.5l2.5 2.5 4.5-5"/></svg>`;

/** What has the class `scripted` is hidden until the page's script runs. */
export function toolbar({ change, complete, shard }: Report, outline: Outline): Markup {
  const name = change.repository?.split("/").at(-1);
  // A link to a problem opens the page past the notice, so the toolbar repeats it.
  const caveat = complete ? shard && `shard ${shard.index}/${shard.count}` : "incomplete";
  return html`<header class="toolbar">
    <div class="identity">
      <a class="brand" href="#top">${LOGO}<span>${name ? html`<bdi>${name}</bdi> <bdi class="quiet">${change.branch}</bdi>` : "CodeLens"}</span></a>
      ${caveat && html`<a class="tag alarm" href="#notice">${caveat}</a>`}
    </div>
    <div class="buttons narrow-only">
      <button type="button" id="show-filters" class="scripted" aria-expanded="false" aria-controls="filters">Search</button>
      <button type="button" id="show-contents" class="scripted" aria-expanded="false" aria-controls="contents">Files</button>
      <a class="unscripted" href="#contents">Files</a>
    </div>
    ${filtersView(outline)}
    <div class="buttons preferences scripted">
      <button type="button" id="theme">Theme</button>
      <button type="button" id="show-help" aria-label="Keyboard help">?</button>
    </div>
    <div id="filtered" hidden>
      <p><span id="shown"></span> <span id="match"></span></p>
      <div class="buttons">
        <button type="button" id="previous-match" aria-label="Previous match">↑</button>
        <button type="button" id="next-match" aria-label="Next match">↓</button>
        <button type="button" id="show-all">Show all</button>
      </div>
    </div>
    <p id="spoken" role="status"></p>
  </header>`;
}

function filtersView({ problems }: Outline): Markup {
  const choices = <Value>(values: readonly Value[], pick: (problem: ListedProblem) => Value) =>
    values
      .map((value) => ({ value, total: problems.filter((each) => pick(each) === value).length }))
      .filter(({ total }) => total > 0);
  const severities = choices(SEVERITIES, ({ severity }) => severity).map(
    ({ value, total }) =>
      html`<label class="chip" data-severity="${value}"><input type="checkbox" name="severity" value="${value}" checked>${value} <b>${total}</b></label>`,
  );
  const sources = choices(
    Object.keys(SOURCE_NAMES) as Finding["source"][],
    ({ findings }) => findings[0].source,
  ).map(
    ({ value, total }) => html`<option value="${value}">${SOURCE_NAMES[value]} (${total})</option>`,
  );
  return html`<form id="filters" class="scripted" role="search" autocomplete="off">
    <input type="search" id="search" placeholder="Search, or path:line" aria-label="Search paths, problems and code" spellcheck="false" autocapitalize="off">
    ${severities.length > 1 && html`<fieldset aria-label="Severity">${severities}</fieldset>`}
    ${sources.length > 1 && html`<select name="source" aria-label="Source"><option value="">all sources</option>${sources}</select>`}
    ${problems.length > 0 && html`<label class="chip"><input type="checkbox" name="only-problems">files with problems</label>`}
  </form>`;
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
  /** The script keeps it in step with the filters. */
  tally?: { of: string; total: number };
}

export function sidebar(sections: SectionLink[], { files }: Outline): Markup {
  const links = sections.map(
    ({ id, title, tally }) =>
      html`<li><a href="#${id}">${title}${tally && html` <span class="tally" data-count="${tally.of}">${tally.total}</span>`}</a></li>`,
  );
  return html`<nav id="contents" aria-label="Contents">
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

function fileState(file: ListedFile): Content {
  const { change } = file;
  const problems = problemsIn(file);
  const [worst] = problems;
  return [
    change?.review === "failed" && html`<span class="tag alarm">not reviewed</span>`,
    change?.review === "skipped" && html`<span class="tag">skipped</span>`,
    worst &&
      html`<span class="tally" data-severity="${worst.severity}" title="Problems">${problems.length}</span>`,
  ];
}
