import { count } from "@codelens/findings";
import type { Report } from "../../../report.js";
import { type Changed, captionOf, changedCode, rankUserFiles } from "../../changed-code.js";
import { type Content, html } from "./markup.js";
import { type Outline, placeView } from "./outline.js";
import { reachPicture } from "./reach-picture.js";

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
  const usersOf = (sources: Changed[]) => sources.flatMap(({ users }) => users);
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

function usesView({ name, file, line, users }: Changed, outline: Outline): Content {
  const places = users.map(
    (user) =>
      html`<li>${placeView(outline, user.file, user.line)}${user.kind !== "code" && ` (${user.kind})`}</li>`,
  );
  return html`<li>${name && html`<code>${name}</code> in `}${placeView(outline, file, line)}<ul class="places">${places}</ul></li>`;
}
