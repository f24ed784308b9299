import { count, notChecked } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import { type FileReport, missedFiles, type Report } from "../../../report.js";
import { describeSuppressed } from "../../../wording.js";
import { type Content, html, prose } from "./markup.js";
import { type Outline, placeView } from "./outline.js";

const MAX_UNFOLDED_FILES = 12;

type Listed = Pick<FileReport, "path" | "reason">;

/** The files that were not read and the findings that are not shown, each with its reason. */
export function leftOutView(report: Report, outline: Outline): Content {
  const groups = leftOutGroups(report, outline).map(
    ({ id, title, total, items }) =>
      html`<div class="group" id="${id}"><h3>${title} <span class="tally">${total}</span></h3><ul class="reasons">${items}</ul></div>`,
  );
  if (groups.length === 0) return undefined;
  return html`<details class="section" id="left-out" open>
    <summary><h2>Left out</h2></summary>
    <div class="card">${groups}</div>
  </details>`;
}

function leftOutGroups(report: Report, outline: Outline) {
  const missed = missedFiles(report);
  const isMissed = ({ path, review }: FileReport) => missed.has(path) || review === "failed";
  const places = (id: string, title: string, listed: Listed[]) => {
    const total = new Set(listed.map(({ path }) => path)).size;
    return { id, title, total, items: byReason(listed, outline) };
  };
  const files = (id: string, title: string, isListed: (file: FileReport) => boolean) =>
    places(id, title, report.files.filter(isListed));
  const unchecked = [
    ...report.gaps.filter(({ cause }) => cause === "check"),
    ...(report.unchecked ?? []).map((each) => ({
      ...each,
      reason: `${notChecked(each.check)}. ${each.reason}`,
    })),
  ].flatMap(({ files, reason }) => files.map((path) => ({ path, reason })));
  const findings = (id: string, title: string, lines: string[]) => {
    const items = lines.map((line) => html`<li>${prose(line)}</li>`);
    return { id, title, total: lines.length, items };
  };
  const hasModel = report.usage.model !== null;
  const dropped = report.dropped.map(({ title, reason }) => `${title}: ${reason}`);
  return [
    files("not-reviewed", "Not reviewed", isMissed),
    places("not-checked", "Not checked", unchecked),
    files("skipped", "Skipped", (file) => file.review === "skipped" && !isMissed(file)),
    files("unread", "Not read by the model", ({ review }) => hasModel && review === "static"),
    findings("suppressed", "Suppressed findings", report.suppressed.map(describeSuppressed)),
    findings("dropped", "Dropped findings", dropped),
  ].filter(({ total }) => total > 0);
}

function byReason(files: Listed[], outline: Outline): Content {
  const groups = groupBy(files, ({ reason = "no reason given" }) => reason);
  return [...groups].map(([reason, paths]) => {
    const list = html`<ul class="places">${paths.map(({ path }) => html`<li>${placeView(outline, { file: path })}</li>`)}</ul>`;
    return paths.length > MAX_UNFOLDED_FILES
      ? html`<li>${prose(reason)}<details><summary>${count(paths.length, "file")}</summary>${list}</details></li>`
      : html`<li>${prose(reason)}${list}</li>`;
  });
}
