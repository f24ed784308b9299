import { count } from "@codelens/findings";
import type { FileReport } from "../../../report.js";
import { diffView } from "./diff.js";
import { type Content, html, type Markup, pathText, prose } from "./markup.js";
import type { ListedFile, Outline } from "./outline.js";

export function fileView(file: ListedFile, outline: Outline): Markup {
  const { id, path, change, findings } = file;
  const isFolded = change?.status === "deleted" && findings.length === 0;
  return html`<details class="file" id="${id}" data-path="${path}"${!change && html` data-unchanged`}${!isFolded && html` open`}>
    <summary><h3>${pathText(path)}</h3>${change ? changeTags(change) : html`<span class="tag">not changed</span>`}</summary>
    ${change && notes(change)}
    ${diffView(file, outline)}
    ${change?.diff && cuts(change.diff)}
  </details>`;
}

export function sizeView({ additions, deletions }: Pick<FileReport, "additions" | "deletions">) {
  const [plus, minus] = [additions, deletions].map((lines) => lines.toLocaleString("en-US"));
  return html`<span class="size"><span class="plus">+${plus}</span> <span class="minus">−${minus}</span></span>`;
}

function changeTags(change: FileReport): Content {
  const { status, review } = change;
  return [
    status !== "modified" && html`<span class="tag">${status}</span>`,
    review === "skipped" && html`<span class="tag">skipped</span>`,
    review === "failed" && html`<span class="tag alarm">not reviewed</span>`,
    sizeView(change),
  ];
}

function notes(change: FileReport): Content {
  const { oldPath, status, review, reason = "no reason given", summary, testNeeded, diff } = change;
  const hasLines = change.additions + change.deletions > 0;
  const lines = [
    oldPath && html`${status === "renamed" ? "Renamed" : "Copied"} from ${pathText(oldPath)}`,
    review === "failed" && html`<b>Not reviewed:</b> ${prose(reason)}`,
    review === "skipped" && html`<b>Skipped:</b> ${prose(reason)}`,
    review === "static" && !hasLines && html`<b>No lines changed:</b> ${prose(reason)}`,
    summary && prose(summary),
    testNeeded && html`<b>Test needed:</b> ${prose(testNeeded)}`,
    hasLines && !diff && "Its changed lines are not in this report.",
  ];
  return lines.map((line) => line && html`<p class="note">${line}</p>`);
}

function cuts({ omittedLines, shortenedLines }: NonNullable<FileReport["diff"]>): Content {
  return [
    omittedLines && `${count(omittedLines, "more line")} of this diff left out.`,
    shortenedLines && `${count(shortenedLines, "long line")} cut short, at “…”.`,
  ].map(
    (text) =>
      !!text && html`<p class="note cut">${text} The limit is the page's, not the review's.</p>`,
  );
}
