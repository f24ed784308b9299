import { count } from "@codelens/findings";
import { placesOf } from "../../../problems.js";
import type { Report } from "../../../report.js";
import { sizeView } from "./file.js";
import { type Content, html, type Markup, pathText, prose } from "./markup.js";
import type { Outline } from "./outline.js";
import { severityBadge } from "./problem.js";

export function incompleteNotice({ complete, gaps, shard }: Report): Content {
  if (complete && !shard) return undefined;
  const causes = gaps.map(
    ({ cause, reason, files }) =>
      html`<li>${prose(reason)} ${files.length > 0 && filesLink(files, cause === "check" ? "checked" : "reviewed")}</li>`,
  );
  return html`<section class="incomplete" id="notice" aria-labelledby="incomplete">
    <p><b id="incomplete">${complete ? "Part of a review." : "Incomplete review."}</b>
    ${shard && `This is only shard ${shard.index}/${shard.count}.`}
    There may be faults in what was not reviewed.</p>
    ${causes.length > 0 && html`<ul>${causes}</ul>`}
  </section>`;
}

const filesLink = (files: string[], what: "checked" | "reviewed") =>
  html`<a href="#not-${what}">${count(files.length, "file")} not ${what}</a>`;

export function overview(report: Report): Markup {
  const { change, files, summary, warnings } = report;
  const total = (side: "additions" | "deletions") => files.reduce((sum, f) => sum + f[side], 0);
  const size = sizeView({ additions: total("additions"), deletions: total("deletions") });
  const [subject, since, scope] = change.description.split(/ \((since \w+)\)(?=$|, )(.*)/s);
  return html`<div class="overview" id="overview">
    <div>
      ${change.repository && html`<p class="origin">${originView(change)}</p>`}
      <h1>Review of ${subject}${scope}</h1>
      <p class="quiet">${count(files.length, "file")} changed ${since} ${size}</p>
      <p class="summary">${prose(summary)}</p>
      ${warnings.map((warning) => html`<p class="warning"><b>Warning:</b> ${prose(warning)}</p>`)}
    </div>
    ${files.length > 0 && riskView(report)}
  </div>`;
}

function originView({ repository, branch }: Report["change"]): Markup {
  return html`<bdi>${repository}</bdi>${branch && html` <bdi class="branch">${branch}</bdi>`}`;
}

function riskView({ risk: { score, bucket, reasons } }: Report): Markup {
  return html`<div class="risk" data-severity="${bucket}">
    <svg viewBox="0 0 64 64" role="img" aria-label="Risk score ${score} of 100">
      <circle cx="32" cy="32" r="28"/>
      ${score > 0 && html`<circle class="score" cx="32" cy="32" r="28" pathLength="100" stroke-dasharray="${score} 100" transform="rotate(-90 32 32)"/>`}
      <text x="32" y="33">${score}</text><text class="scale" x="32" y="45">of 100</text>
    </svg>
    <div><b>Risk: ${bucket}</b><ul>${reasons.map(reasonView)}</ul></div>
  </div>`;
}

function reasonView(reason: string): Markup {
  const [words = "", points] = reason.split(/ \((\+\d+)\)$/);
  return html`<li><span>${prose(words)}</span> <span class="points">${points}</span></li>`;
}

export function problemList({ problems }: Outline): Content {
  if (problems.length === 0) return undefined;
  const items = problems.map(({ anchor, number, severity, title, place, cause, findings }) => {
    const total = placesOf(findings).length;
    const extent =
      cause &&
      html` <span class="tally" data-count="places" data-total="${total}">${count(total, "place")}</span>`;
    return html`<li data-for="${anchor}"><a href="#${anchor}"><span class="quiet">${number}</span> ${severityBadge(severity)} <span class="title">${prose(title)}${extent}</span> <span class="place quiet">${pathText(place.file)}:${place.line}</span></a></li>`;
  });
  return html`<details class="section" id="findings" open>
    <summary><h2>Problems</h2><span class="tally" data-count="problems">${problems.length}</span></summary>
    <ol class="finding-list card">${items}</ol>
  </details>`;
}
