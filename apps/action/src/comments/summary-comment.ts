import type { Finding, Report } from "@codelens/core";
import { markdown } from "@codelens/core/formats";
import { describeSuppressed, missedFiles } from "@codelens/core/report";
import { count } from "@codelens/findings";
import { BADGES, explainFinding, type Linker } from "./finding-text.js";
import { type StoredState, SUMMARY_MARKER, stateMarker } from "./markers.js";

const { folded, prose, code } = markdown;

const MAX_BODY_CHARS = 65_000;
const MAX_UNFOLDED = { findings: 8, changes: 3 };

interface SummaryFacts {
  /** Without the dismissed findings. */
  report: Report;
  /** The findings that have an inline comment. */
  inline: Set<Finding>;
  dismissed: number;
  /** Earlier comments that were not repeated, and whose code is not known to be fixed. */
  stillOpen: number;
  link: Linker;
}

export function summaryComment(facts: SummaryFacts, state: StoredState): string {
  const marker = stateMarker(state);
  for (let most = 64; ; most >>= 1) {
    const body = `${SUMMARY_MARKER}\n${sections(facts, most).filter(Boolean).join("\n\n")}\n\n${marker}`;
    if (body.length <= MAX_BODY_CHARS || most === 0) return body;
  }
}

export function failureComment(reason: string, head: string, state: StoredState): string {
  const warning = alert("WARNING", [
    `Nothing at ${head.slice(0, 7)} was reviewed. ${prose(reason.slice(0, 1000))}`,
  ]);
  return `${SUMMARY_MARKER}\n## CodeLens: incomplete review\n\n${warning}\n\n${stateMarker(state)}`;
}

/** `most` bounds each list. */
function sections(facts: SummaryFacts, most: number): (string | false)[] {
  const { report, inline, link, dismissed, stillOpen } = facts;
  const { findings, files, risk, gaps, usage, change } = report;
  const some = (items: string[], limit = most) =>
    items.length > limit
      ? [...items.slice(0, limit), `- and ${items.length - limit} more, in the run's job summary`]
      : items;
  const listAlert = (kind: string, items: string[]) => {
    const bullets = items.map((item) => `- ${item}`);
    return items.length > 0 && alert(kind, some(bullets, Math.min(most, 5)));
  };
  const missed = missedFiles(report);
  const unread = files.filter(
    ({ review, path }) =>
      !missed.has(path) && (review === "skipped" || (review === "static" && usage.model)),
  );
  const flagged = new Set(findings.map(({ file }) => file));
  const changes = files
    .filter(({ review }) => review !== "skipped")
    .sort(
      (a, b) =>
        Number(flagged.has(b.path)) - Number(flagged.has(a.path)) ||
        b.additions + b.deletions - a.additions - a.deletions,
    )
    .map(
      ({ path, summary, status, additions, deletions }) =>
        `- ${code(path)} ${prose(summary ?? `${status}, +${additions} −${deletions}`)}`,
    );
  const notInline = findings.filter((finding) => !inline.has(finding));
  const remarks = [...report.unchecked.map(markdown.uncheckedNote), ...report.warnings.map(prose)];
  const notes = [
    `Reviewed ${count(files.length, "file")} at ${change.head?.slice(0, 7)}${usage.model ? ` with ${prose(usage.model)}` : ""}`,
    dismissed > 0 && `${dismissed} dismissed`,
    report.belowMinSeverity > 0 && `${report.belowMinSeverity} below the minimum severity`,
  ];
  return [
    `## CodeLens: ${headline(report)}${stillOpen > 0 ? `, ${stillOpen} still open from before` : ""}`,
    listAlert("WARNING", gaps.map(markdown.gapNote)),
    usage.model === null &&
      alert("NOTE", [
        "No model ran, only the built-in checks. A model needs `gemini-api-key`, which forks do not get, or `model-url`.",
      ]),
    listAlert("NOTE", remarks),
    findings.length > 0 && table(findings, link, Math.min(most, MAX_UNFOLDED.findings)),
    stillOpen > 0 &&
      `${count(stillOpen, "earlier comment")} not repeated, and not seen to be mended. Resolve what no longer applies.`,
    `**Risk: ${risk.bucket}** (${risk.score}/100). ${risk.reasons.map((reason) => prose(withoutFileList(reason))).join(" · ")}`,
    changes.length > 0 &&
      `**What changed**\n\n${changes.slice(0, MAX_UNFOLDED.changes).join("\n")}`,
    folded(
      `${count(notInline.length, "finding")} with no inline comment`,
      some(notInline.map((finding) => inFull(finding, link))),
      "\n\n",
    ),
    folded(
      `${count(report.suppressed.length, "finding")} suppressed`,
      some(report.suppressed.map((finding) => `- ${prose(describeSuppressed(finding))}`)),
    ),
    folded(
      `${count(report.dropped.length, "finding")} dropped by the check against the code`,
      some(report.dropped.map(({ title, reason }) => `- ${prose(`${title}: ${reason}`)}`)),
    ),
    folded(
      count(changes.length - MAX_UNFOLDED.changes, "other changed file"),
      some(changes.slice(MAX_UNFOLDED.changes)),
    ),
    folded(
      `${count(unread.length, "file")} ${usage.model ? "not read by the model" : "skipped"}`,
      some(unread.map(({ path, reason = "" }) => `- ${code(path)} ${prose(reason)}`)),
    ),
    `<sub>${notes.filter(Boolean).join(" · ")}</sub>`,
  ];
}

const withoutFileList = (reason: string) =>
  reason.replace(/^(Touches [^:]+): .*(?= \(\+\d+\)$)/s, "$1").slice(0, 300);

function headline({ complete, findings, usage }: Report): string {
  const found = count(findings.length, "finding");
  if (!complete)
    return findings.length > 0 ? `incomplete review, ${found} so far` : "incomplete review";
  return `${findings.length > 0 ? found : "no findings"}${usage.model ? "" : " from the built-in checks"}`;
}

function table(findings: Finding[], link: Linker, most: number): string {
  const rows = findings
    .slice(0, most)
    .map((finding) => [
      BADGES[finding.severity].replace(" ", "&nbsp;"),
      prose(finding.title),
      link(finding),
    ]);
  if (findings.length > most) rows.push(["", `and ${findings.length - most} more`, ""]);
  return markdown.table([["Severity", "Finding", "Where"], ...rows]);
}

function inFull(finding: Finding, link: Linker): string {
  const { severity, title, inDiff, fingerprint } = finding;
  return [
    `**${BADGES[severity]}: ${prose(title)}** ${link(finding)}${inDiff ? "" : ", outside the diff"}`,
    explainFinding(finding, link, false),
    `<sub>To dismiss it, comment ${code(`/codelens dismiss ${fingerprint.slice(0, 8)}`)}</sub>`,
  ].join("\n\n");
}

const alert = (kind: string, lines: string[]) =>
  [`[!${kind}]`, ...lines].map((line) => `> ${line}`).join("\n");
