import { count } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import type { Report } from "../../../report.js";
import {
  type ChangedDefinition,
  captionOf,
  changedCode,
  rankUserFiles,
  type User,
} from "../../changed-code.js";
import { type Content, html, type Markup } from "./markup.js";
import { idOfPlace, type Outline, placeView } from "./outline.js";

const MAX_SYMBOLS = 7;
const MAX_FILES = 12;
const KINDS = { broken: "breaks", code: "uses it", test: "tests it" };

export function reachView(report: Report, outline: Outline): Content {
  const all = changedCode(report).filter(({ users }) => users.length > 0);
  if (all.length === 0) return undefined;
  const files = rankUserFiles(all.slice(0, MAX_SYMBOLS)).slice(0, MAX_FILES);
  const drawn = all
    .slice(0, MAX_SYMBOLS)
    .map((each) => ({ ...each, users: each.users.filter(({ file }) => files.includes(file)) }))
    .filter(({ users }) => users.length > 0);
  const usersOf = (sources: ChangedDefinition[]) => sources.flatMap(({ users }) => users);
  const [shown, listed] = [usersOf(drawn), usersOf(all)];
  const legend = Object.entries(KINDS)
    .filter(([kind]) => shown.some((user) => user.kind === kind))
    .map(([kind, meaning]) => html`<li data-kind="${kind}">${meaning}</li>`);
  return html`<details class="section" id="reach" open>
    <summary><h2>Reach</h2></summary>
    <div class="card reach">
      <div class="caption">
        <p>${captionOf(report)}
        ${shown.length < listed.length && `The picture shows ${shown.length} of the ${listed.length} uses listed.`}</p>
        <ul class="legend">${legend}</ul>
      </div>
      <div class="picture" role="group" aria-label="Changed code, and the files that use it">${reachPicture(drawn, outline, "wide")}${reachPicture(drawn, outline, "narrow")}</div>
      <details>
        <summary>List ${count(listed.length, "use")}</summary>
        <ul class="reasons">${all.map((changed) => usesView(changed, outline))}</ul>
      </details>
    </div>
  </details>`;
}

function usesView({ name, file, line, users }: ChangedDefinition, outline: Outline): Content {
  const places = users.map(
    (user) =>
      html`<li>${placeView(outline, user)}${user.kind !== "code" && ` (${user.kind})`}</li>`,
  );
  return html`<li>${name && html`<code>${name}</code> in `}${placeView(outline, { file, line })}<ul class="places">${places}</ul></li>`;
}

interface Column {
  x: number;
  width: number;
  height: number;
  step: number;
  padding: number;
}

/** An SVG cannot reflow, so narrow screens get their own layout. The style sheet shows one of the two. */
const LAYOUTS = {
  wide: {
    width: 900,
    left: { x: 1, width: 280, height: 44, step: 54, padding: 12 },
    right: { x: 549, width: 350, height: 26, step: 32, padding: 12 },
  },
  narrow: {
    width: 390,
    left: { x: 1, width: 160, height: 44, step: 54, padding: 6 },
    right: { x: 215, width: 174, height: 30, step: 36, padding: 6 },
  },
};
/** Labels are monospaced, so their width is known without a browser. */
const CHAR_WIDTH = 7.3;

/** Changed code on the left, the files that use it on the right, and a curve for each use. */
function reachPicture(
  sources: ChangedDefinition[],
  outline: Outline,
  layout: keyof typeof LAYOUTS,
): Markup {
  const { width, left, right } = LAYOUTS[layout];
  const users = orderUsers(sources);
  const height = Math.max(sources.length * left.step, users.length * right.step);
  const middle = ({ step }: Column, position: number, total: number) =>
    height / 2 + (position - (total - 1) / 2) * step;
  const [from, to] = [left.x + left.width, right.x];
  const bend = (from + to) / 2;

  const curves = sources.flatMap((source, start) =>
    source.users.map(({ file, kind }) => {
      const end = users.findIndex((user) => user.file === file);
      const [y1, y2] = [middle(left, start, sources.length), middle(right, end, users.length)];
      return html`<path data-kind="${kind}" data-ends="s${start} u${end}" d="M${from} ${y1}C${bend} ${y1} ${bend} ${y2} ${to} ${y2}"/>`;
    }),
  );
  const sourceNodes = sources.map(({ name, file, line }, position) => {
    const y = middle(left, position, sources.length);
    const labels = [
      label(left, y - 3, "name", name ?? file.slice(file.lastIndexOf("/") + 1)),
      label(left, y + 13, "where", `${file}:${line}`),
    ];
    const title = `${name ?? "Changed code"} in ${file}:${line}`;
    const shape = box(left, y, title, labels);
    return node(`s${position}`, "changed", idNear(outline, file, line), shape);
  });
  const userNodes = users.map(({ file, line, kind }, position) => {
    const y = middle(right, position, users.length);
    const shape = box(right, y, `${file} (${kind})`, label(right, y + 4, "user", file));
    return node(`u${position}`, kind, idNear(outline, file, line), shape);
  });
  return html`<svg class="${layout}" viewBox="0 0 ${width} ${height}">${curves}${sourceNodes}${userNodes}</svg>`;
}

/** Each file once, level with the middle of what it uses, so that few curves cross. */
function orderUsers(sources: ChangedDefinition[]): User[] {
  const uses = sources.flatMap(({ users }, level) => users.map((user) => ({ ...user, level })));
  return [...groupBy(uses, ({ file }) => file).values()]
    .map((own) => {
      const shown = own.find(({ kind }) => kind === "broken") ?? (own[0] as User);
      return { ...shown, level: own.reduce((sum, { level }) => sum + level, 0) / own.length };
    })
    .sort((a, b) => a.level - b.level || a.kind.localeCompare(b.kind, "en"));
}

const idNear = (outline: Outline, file: string, line: number) =>
  idOfPlace(outline, { file, line }) ?? idOfPlace(outline, { file });

function node(name: string, kind: string, target: string | undefined, shape: Markup): Markup {
  const content = target ? html`<a href="#${target}">${shape}</a>` : shape;
  return html`<g data-node="${name}" data-kind="${kind}">${content}</g>`;
}

function box({ x, width, height }: Column, y: number, title: string, labels: Content): Markup {
  return html`<title>${title}</title><rect x="${x}" y="${y - height / 2}" width="${width}" height="${height}" rx="6"/>${labels}`;
}

function label({ x, width, padding }: Column, y: number, role: string, text: string): Markup {
  const most = Math.floor((width - 2 * padding) / CHAR_WIDTH);
  // From a folder's start, where one fits.
  const shown = text.length > most ? `…${text.slice(1 - most).replace(/^[^/]*(?=\/)/, "")}` : text;
  return html`<text class="${role}" x="${x + padding}" y="${y}">${shown}</text>`;
}
