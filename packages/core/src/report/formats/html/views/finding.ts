import type { Finding, Severity } from "@codelens/findings";
import { html, type Markup, prose } from "./markup.js";
import { type ListedFinding, type Outline, placeView } from "./outline.js";
import { rowsOfExcerpt, rowsOfFix, rowView } from "./rows.js";

export const SOURCE_NAMES: Record<Finding["source"], string> = {
  static: "built-in check",
  graph: "code graph",
  model: "model",
  analyzer: "analyzer",
};

const VERDICTS = { confirmed: "confirmed by a second pass", uncertain: "not confirmed" };

export function severityBadge(severity: Severity): Markup {
  return html`<span class="severity" data-severity="${severity}">${severity}</span>`;
}

/** A finding that does not stand under its lines in the diff brings its excerpt. */
export function findingView(finding: ListedFinding, outline: Outline, isInPlace: boolean): Markup {
  const { id, number, severity, source, line, endLine, evidence, fix, verdict } = finding;
  const facts = [
    endLine ? `lines ${line}–${endLine}` : `line ${line}`,
    finding.rule,
    SOURCE_NAMES[source],
    !finding.inDiff && "outside the diff",
    verdict && VERDICTS[verdict],
  ].filter(Boolean);
  const cited = evidence.map(
    (item) => html`<li>${placeView(outline, item.file, item.line)} ${prose(item.note)}</li>`,
  );
  return html`<article class="finding" id="${id}" tabindex="-1" aria-labelledby="title-${number}" data-severity="${severity}" data-source="${source}">
    ${removedView(finding) ?? (!isInPlace && excerptView(finding))}
    <div class="comment">
      <header>
        ${severityBadge(severity)}
        <h4 id="title-${number}">${prose(finding.title)}</h4>
        <a class="permalink" href="#${id}" title="Link to this finding">#${number}</a>
      </header>
      <ul class="facts">${facts.map((fact) => html`<li>${fact}</li>`)}</ul>
      ${finding.explanation && html`<p>${prose(finding.explanation)}</p>`}
      ${cited.length > 0 && html`<ul class="evidence" aria-label="Evidence">${cited}</ul>`}
      ${finding.recommendation && html`<p><b>Fix:</b> ${prose(finding.recommendation)}</p>`}
      ${fix && html`<figure class="fix"><figcaption>Suggested change</figcaption><div class="code">${rowsOfFix(fix).map((row) => rowView(row))}</div></figure>`}
      ${finding.fixRejected && html`<p class="quiet">The model's edit was left out: ${prose(finding.fixRejected)}.</p>`}
    </div>
  </article>`;
}

function removedView({ removed }: Finding) {
  const rows = removed?.map((text) => rowView({ kind: "removed", text }));
  return rows && html`<div class="code">${rows}</div>`;
}

function excerptView({ excerpt, line, endLine = line, severity }: Finding) {
  if (!excerpt) return undefined;
  const rows = rowsOfExcerpt(excerpt).map((row) => {
    const { newLine = 0 } = row;
    return rowView(row, { flag: newLine >= line && newLine <= endLine ? severity : undefined });
  });
  return html`<div class="code">${rows}</div>`;
}
