import type { Report, Severity } from "@codelens/core";
import { markdown } from "@codelens/core/formats";
import { listSuppressed, missedFiles } from "@codelens/core/report";
import { count, listSome } from "@codelens/findings";
import type { Dialect } from "../contract/forge.js";
import { type StoredState, SUMMARY_MARKER, stateMarker } from "../memory/markers.js";
import { BADGES, explainTopic, type Linker, type Topic } from "./finding-text.js";
import { overviewSections } from "./overview-text.js";

const { folded, prose, code } = markdown;

/** GitHub's limit is the lowest. */
const MAX_BODY_CHARS = 65_000;
const MAX_ROWS = 10;

/** An earlier comment that was not repeated, and whose code is not known to be fixed. */
export interface OpenComment {
  severity: Severity;
  title: string;
  url: string;
}

interface SummaryFacts {
  /** Without the dismissed findings. */
  report: Report;
  topics: Topic[];
  /** Those that have an inline comment. */
  inline: Set<Topic>;
  dismissed: Topic[];
  stillOpen: OpenComment[];
  link: Linker;
  dialect: Dialect;
}

export function summaryComment(facts: SummaryFacts, state: StoredState): string {
  const marker = stateMarker(state);
  for (let most = 64; ; most >>= 1) {
    const text = sections(facts, most).filter(Boolean).join("\n\n");
    const body = `${SUMMARY_MARKER}\n${facts.dialect.escape?.(text) ?? text}\n\n${marker}`;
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
  const { report, topics, inline, link, dismissed, stillOpen } = facts;
  const { files, risk, gaps, usage, change } = report;
  const some = (items: string[], limit = most) =>
    items.length > limit
      ? [...items.slice(0, limit), `- and ${items.length - limit} more, in the run's own report`]
      : items;
  const listAlert = (kind: string, items: string[]) => {
    const bullets = items.length > 1 ? items.map((item) => `- ${item}`) : items;
    return items.length > 0 && alert(kind, some(bullets, Math.min(most, 5)));
  };
  const missed = missedFiles(report);
  const unread = files.filter(
    ({ review, path }) =>
      !missed.has(path) && (review === "skipped" || (review === "static" && usage.model)),
  );
  const rows = topics.map((topic) => row(topic, link));
  const notInline = topics.filter((topic) => !inline.has(topic));
  const remarks = [
    ...(usage.model === null ? [NO_MODEL] : []),
    ...report.unchecked.map(markdown.uncheckedNote),
    ...report.warnings.map(prose),
  ];
  const notes = [
    `Reviewed ${count(files.length, "file")} at ${change.head?.slice(0, 7)}${usage.model ? ` with ${prose(usage.model)}` : ""}`,
    report.belowMinSeverity > 0 && `${report.belowMinSeverity} below the minimum severity`,
  ];
  return [
    `## CodeLens: ${headline(report)}${stillOpen.length > 0 ? `, ${stillOpen.length} still open from before` : ""}`,
    listAlert("WARNING", gaps.map(markdown.gapNote)),
    ...overviewSections(report, most),
    rows.length > 0 && `### Findings\n\n${rows.slice(0, Math.min(most, MAX_ROWS)).join("\n")}`,
    folded(`${rows.length - MAX_ROWS} more`, some(rows.slice(Math.min(most, MAX_ROWS)))),
    folded(
      `${count(notInline.flatMap(({ findings }) => findings).length, "finding")} with no inline comment`,
      some(notInline.map((topic) => inFull(topic, link))),
      "\n\n",
    ),
    stillOpen.length > 0 &&
      `**Still open from before.** This review did not repeat these, nor see them fixed. Resolve what no longer applies.\n\n${some(stillOpen.map(openRow)).join("\n")}`,
    `**Risk: ${risk.bucket}** (${risk.score}/100). ${risk.reasons.map((reason) => prose(withoutFileList(reason))).join(" · ")}`,
    listAlert("NOTE", remarks),
    folded(`${dismissed.length} dismissed`, some(dismissed.map((topic) => row(topic, link)))),
    folded(
      `${count(report.suppressed.length, "finding")} suppressed`,
      some(listSuppressed(report.suppressed).map((line) => `- ${prose(line)}`)),
    ),
    folded(
      `${count(report.dropped.length, "finding")} dropped by the check against the code`,
      some(report.dropped.map(({ title, reason }) => `- ${prose(`${title}: ${reason}`)}`)),
    ),
    folded(
      `${count(unread.length, "file")} ${usage.model ? "not read by the model" : "skipped"}`,
      some(unread.map(({ path, reason = "" }) => `- ${code(path)} ${prose(reason)}`)),
    ),
    `<sub>${notes.filter(Boolean).join(" · ")}</sub>`,
  ];
}

const NO_MODEL =
  "No model ran, only the built-in checks. The run had no key for a model, or turned it off.";

const withoutFileList = (reason: string) =>
  reason.replace(/^(Touches [^:]+): .*(?= \(\+\d+\)$)/s, "$1").slice(0, 300);

function headline({ complete, findings, usage }: Report): string {
  const found = count(findings.length, "finding");
  if (!complete)
    return findings.length > 0 ? `incomplete review, ${found} so far` : "incomplete review";
  return `${findings.length > 0 ? found : "no findings"}${usage.model ? "" : " from the built-in checks"}`;
}

/** A list, since a table with paths in it is too wide for a comment. */
const row = (topic: Topic, link: Linker) =>
  `- **${BADGES[topic.tag.severity]}** ${prose(topic.title)} · ${placeOf(topic, link)}`;

const openRow = ({ severity, title, url }: OpenComment) =>
  `- **${BADGES[severity]}** ${prose(title)} · [thread](${encodeURI(url)})`;

function placeOf({ findings }: Topic, link: Linker): string {
  const isOutside = findings.every(({ inDiff }) => !inDiff);
  return `${listSome(findings.map(link), 2)}${isOutside ? ", outside the diff" : ""}`;
}

function inFull(topic: Topic, link: Linker): string {
  const { severity, fingerprint, isCause } = topic.tag;
  return [
    `**${BADGES[severity]}: ${prose(topic.title)}**${isCause ? "" : ` ${placeOf(topic, link)}`}`,
    explainTopic(topic, link),
    `<sub>To dismiss it, comment ${code(`/codelens dismiss ${fingerprint.slice(0, 8)}`)} and the reason.</sub>`,
  ].join("\n\n");
}

const alert = (kind: string, lines: string[]) =>
  [`[!${kind}]`, ...lines].map((line) => `> ${line}`).join("\n");
