import {
  type Cause,
  count,
  type Evidence,
  type Finding,
  type Fix,
  type Severity,
} from "@codelens/findings";
import { uniqueBy } from "@codelens/findings/lists";
import { codeAt, extentOf, reasonsOf } from "../../../problems.js";
import { evidenceView } from "./evidence.js";
import { type Content, codeText, html, isShownAsIs, type Markup, prose } from "./markup.js";
import { fileOf, type ListedProblem, type Outline, placeView, rowAt } from "./outline.js";
import { rowsOfExcerpt, rowsOfFix, rowView } from "./rows.js";

export const SOURCE_NAMES: Record<Finding["source"], string> = {
  static: "built-in check",
  graph: "code graph",
  model: "model",
  analyzer: "analyzer",
};

const VERDICTS = { confirmed: "confirmed by a second pass", uncertain: "not confirmed" };
const MAX_UNFOLDED_PLACES = 30;
/** Evidence this near to the edit is in the diff above the problem already. */
const LINES_IN_VIEW = 3;

export function severityBadge(severity: Severity): Markup {
  return html`<span class="severity" data-severity="${severity}">${severity}</span>`;
}

/** One that does not stand under its lines in the diff brings its code. */
export function problemView(problem: ListedProblem, outline: Outline, isInPlace: boolean): Markup {
  const { anchor, number, severity, title, cause, findings } = problem;
  const [first] = findings;
  // A link to a cause still leads here when only one of its places is left.
  const alias = !cause && first.source !== "model" && outline.anchors.get(first.cause?.id ?? "");
  return html`<article class="finding" id="${anchor}" tabindex="-1" aria-labelledby="title-${number}" data-severity="${severity}" data-source="${first.source}">
    ${alias && html`<span class="alias" id="${alias}"></span>`}
    ${!cause && (removedView(first) ?? (!isInPlace && excerptView(first)))}
    <div class="comment">
      <header>
        ${severityBadge(severity)}
        <h4 id="title-${number}">${prose(title)}</h4>
        <a class="permalink" href="#${anchor}" title="Link to this problem">#${number}</a>
        <button type="button" class="scripted" data-copy="link">Copy link</button>
      </header>
      ${cause ? causeBody(problem, cause, outline, isInPlace) : findingBody(problem, outline)}
    </div>
  </article>`;
}

function findingBody(problem: ListedProblem, outline: Outline): Content {
  const [finding] = problem.findings;
  const { source, line, endLine, fix, verdict } = finding;
  return [
    factsView([
      endLine ? `lines ${line}–${endLine}` : `line ${line}`,
      finding.rule,
      SOURCE_NAMES[source],
      !finding.inDiff && "outside the diff",
      verdict && VERDICTS[verdict],
      problem.id.slice(0, 8),
    ]),
    finding.explanation && html`<p>${prose(finding.explanation)}</p>`,
    evidenceView(finding.evidence, problem, outline),
    adviceView(finding.recommendation),
    fix && fixView(fix),
    finding.fixRejected &&
      html`<p class="quiet">The ${source === "analyzer" ? source : "model"}'s edit was left out: ${prose(finding.fixRejected)}.</p>`,
  ];
}

/** What the places share is said once. */
function causeBody(
  problem: ListedProblem,
  cause: Cause,
  outline: Outline,
  isInPlace: boolean,
): Content {
  const { findings } = problem;
  const distinct = (pick: (finding: Finding) => string) => [...new Set(findings.map(pick))];
  const reasons = reasonsOf(findings).map(({ subject, explanation, findings: group }) => {
    const lead = subject && html`<b>${prose(subject)}.</b> `;
    return html`<div class="reason"><p>${lead}${prose(explanation)}</p>${placesView(group, problem, outline)}</div>`;
  });
  const file = fileOf(outline, cause);
  const isBesideEdit = (item: Evidence) =>
    isInPlace &&
    fileOf(outline, item) === file &&
    rowAt(outline, item) &&
    Math.abs(item.line - cause.line) <= LINES_IN_VIEW;
  const evidence = uniqueBy(
    findings.flatMap((each) => each.evidence),
    ({ file, line, side }) => `${side} ${file}:${line}`,
  ).filter((item) => !isBesideEdit(item));
  const isDeleted = file?.change?.status === "deleted";
  return [
    factsView([
      `${cause.side === "old" && !isDeleted ? "old line" : "line"} ${cause.line}`,
      ...distinct(({ rule }) => rule),
      ...distinct(({ source }) => SOURCE_NAMES[source]),
      extentOf(findings),
      problem.id.slice(0, 8),
    ]),
    reasons,
    evidenceView(evidence, problem, outline),
    distinct(({ recommendation }) => recommendation).map(adviceView),
  ];
}

function placesView(findings: Finding[], problem: ListedProblem, outline: Outline): Content {
  const items = findings.map((finding) => {
    const { file, line, severity, fix } = finding;
    const anchor = outline.anchors.get(finding);
    // Its own finding is this entry, so only a row of the diff is worth a link.
    const own = outline.findingAt.get(`${file}:${line}`);
    const code = codeAt(finding);
    return html`<li class="site" id="${anchor}" data-path="${file}" data-line="${line}">
      <p>${placeView(outline, finding, own)}${severity !== problem.severity && html` ${severityBadge(severity)}`}</p>
      ${code && html`<code class="line">${codeText(code)}</code>`}
      ${fix && html`<details><summary>Suggested change</summary>${fixView(fix)}</details>`}
    </li>`;
  });
  const rest = items.splice(MAX_UNFOLDED_PLACES);
  return [
    html`<ul class="sites" aria-label="Places">${items}</ul>`,
    rest.length > 0 &&
      html`<details><summary>${count(rest.length, "more place")}</summary><ul class="sites">${rest}</ul></details>`,
  ];
}

/** Stands at one of a problem's places, and leads to where the problem is told. */
export function effectView(problem: ListedProblem, finding: Finding, isInPlace: boolean): Markup {
  const { anchor, number, title } = problem;
  return html`<div class="effect" data-problem="${anchor}" data-severity="${finding.severity}">
    ${!isInPlace && excerptView(finding, 0)}
    <p><a href="#${anchor}">#${number}</a> ${prose(title)}</p>
  </div>`;
}

const factsView = (facts: (string | false | undefined)[]) =>
  html`<ul class="facts">${facts.map((fact) => fact && html`<li>${fact}</li>`)}</ul>`;

const adviceView = (advice: string) => advice && html`<p><b>Fix:</b> ${prose(advice)}</p>`;

function fixView(fix: Fix): Markup {
  // The button copies what the page shows, which would be wrong where a character is spelt out.
  const canCopy = fix.replacement !== "" && isShownAsIs(fix.replacement);
  return html`<figure class="fix quoted">
    <figcaption><span>Suggested change</span>${canCopy && html`<button type="button" class="scripted" data-copy="fix">Copy fix</button>`}</figcaption>
    <div class="code">${rowsOfFix(fix).map((row) => rowView(row))}</div>
  </figure>`;
}

function removedView({ removed }: Finding) {
  const rows = removed?.map((text) => rowView({ kind: "removed", text }));
  return rows && html`<div class="code">${rows}</div>`;
}

function excerptView({ excerpt, line, endLine = line, severity }: Finding, margin = Infinity) {
  if (!excerpt) return undefined;
  const rows = rowsOfExcerpt(excerpt).map((row) => {
    const { newLine = 0 } = row;
    const distance = Math.max(line - newLine, newLine - endLine, 0);
    return distance <= margin && rowView(row, { flag: distance === 0 ? severity : undefined });
  });
  return html`<div class="code">${rows}</div>`;
}
