import type { Report } from "@codelens/core";
import { describeSuppressed, describeUsage, missedFiles } from "@codelens/core/report";
import { count, describeUnchecked } from "@codelens/findings";
import { namePaths, renderByReason } from "./file-groups.js";
import { renderFinding } from "./finding-view.js";
import { paragraph, type Style, severityColor, wrap } from "./style.js";

const MAX_DROPPED = 10;

/** `modelOff` says how to turn the model on, where the user has it off as opposed to having no key. */
export function renderReport(report: Report, style: Style, modelOff?: string): string {
  const { bold } = style.colors;
  const blocks = [
    gaps(report, style),
    noModelNotice(report, style, modelOff),
    report.warnings.map((warning) =>
      wrap(style, style.colors.yellow(`Warning: ${paragraph(warning)}`)),
    ),
    [
      wrap(
        style,
        `${bold("CodeLens")} reviewed ${paragraph(report.change.description)}: ${size(report)}`,
      ),
    ],
    ...report.findings.map((finding, index) => [
      renderFinding(finding, index + 1, style).trimEnd(),
    ]),
    suppressed(report, style),
    unchecked(report, style),
    skipped(report, style),
    dropped(report, style),
    risk(report, style),
    closing(report, style),
  ];
  const filled = blocks.filter((block) => block.length > 0);
  return `${filled.map((block) => block.join("\n")).join("\n\n")}\n`;
}

function gaps(report: Report, style: Style): string[] {
  if (report.complete) return [];
  const { red, bold } = style.colors;
  const isPartly = report.gaps.some(({ cause }) => cause === "check");
  return [
    red(bold(`Incomplete review. These files were not ${isPartly ? "fully " : ""}reviewed:`)),
    ...report.gaps.flatMap((gap) => [
      wrap(style, `- ${namePaths(gap.files)}`, 2),
      wrap(style, red(`Why: ${paragraph(gap.reason)}`), 4),
    ]),
  ];
}

function noModelNotice({ usage, findings }: Report, style: Style, modelOff?: string): string[] {
  if (usage.model !== null) return [];
  const ran = findings.some(({ source }) => source === "analyzer")
    ? "No model read this change."
    : "Only the built-in checks ran; no model read this change.";
  const how = modelOff
    ? `To have a model review it, ${modelOff}.`
    : "To turn Gemini on, set GEMINI_API_KEY (https://aistudio.google.com/apikey has keys). For a local model, set CODELENS_MODEL_URL.";
  return [ran, how].map((line) => wrap(style, style.colors.yellow(line)));
}

function size(report: Report): string {
  const files = report.files.filter(({ shard }) => shard === report.shard?.index);
  const total = (side: "additions" | "deletions") =>
    files.reduce((sum, file) => sum + file[side], 0);
  return `${count(files.length, "file")}, +${total("additions")} -${total("deletions")}`;
}

function unchecked({ unchecked }: Report, style: Style): string[] {
  if (unchecked.length === 0) return [];
  return [
    style.colors.bold("Not checked:"),
    ...unchecked.map((each) => wrap(style, `- ${paragraph(describeUnchecked(each))}`, 2)),
  ];
}

function skipped({ files, gaps, unchecked, usage }: Report, style: Style): string[] {
  const submodules = unchecked.flatMap(({ check, files }) => (check === "all" ? files : []));
  const named = new Set([...missedFiles({ gaps }), ...submodules]);
  const unread = files.filter(
    ({ review, path }) =>
      !named.has(path) && (review === "skipped" || (review === "static" && usage.model)),
  );
  const heading = usage.model ? "Not read by the model:" : "Skipped:";
  return unread.length > 0 ? [style.colors.bold(heading), ...renderByReason(unread, style)] : [];
}

function suppressed({ suppressed }: Report, style: Style): string[] {
  if (suppressed.length === 0) return [];
  return [
    style.colors.bold("Suppressed:"),
    ...suppressed.map((finding) => wrap(style, `- ${paragraph(describeSuppressed(finding))}`, 2)),
  ];
}

function dropped({ dropped }: Report, style: Style): string[] {
  if (dropped.length === 0) return [];
  const more = dropped.length - MAX_DROPPED;
  const { bold, dim } = style.colors;
  return [
    bold(`Dropped ${count(dropped.length, "finding")} that failed the check against the code:`),
    ...dropped
      .slice(0, MAX_DROPPED)
      .map(({ title, reason }) => wrap(style, `- ${dim(paragraph(`${title}: ${reason}`))}`, 2)),
    ...(more > 0 ? [dim(`  - and ${more} more, which --format json lists`)] : []),
  ];
}

function risk({ risk, files }: Report, style: Style): string[] {
  if (files.length === 0) return [];
  const bucket =
    risk.bucket === "unknown" ? risk.bucket : severityColor(style, risk.bucket)(risk.bucket);
  return [
    style.colors.bold(`Risk: ${bucket} (${risk.score}/100)`),
    ...risk.reasons.map((reason) => wrap(style, `- ${paragraph(reason)}`, 2)),
  ];
}

function closing(report: Report, style: Style): string[] {
  const { bold, dim, red } = style.colors;
  const fixes = report.findings.filter((finding) => finding.fix).length;
  const summary = bold(paragraph(report.summary));
  return [
    report.complete ? summary : red(summary),
    ...(fixes > 0
      ? [`Run ${bold("codelens fix")} to step through ${fixes === 1 ? "1 fix" : `${fixes} fixes`}.`]
      : []),
    ...(report.usage.model ? [dim(describeUsage(report.usage))] : []),
  ].map((line) => wrap(style, line));
}
