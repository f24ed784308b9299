import type { Report } from "@codelens/core";
import {
  describeUsage,
  HOW_TO_ADD_A_MODEL,
  listSuppressed,
  missedFiles,
  NOT_DONE,
  toProblems,
} from "@codelens/core/report";
import { count, describeUnchecked } from "@codelens/findings";
import { renderProblem } from "./problem-view.js";
import {
  bullet,
  joinBlocks,
  namePaths,
  paragraph,
  renderByReason,
  type Style,
  severityColor,
  warningLine,
  wrap,
} from "./style.js";

const MAX_DROPPED = 10;

/** `modelOff` says how to turn the model on, if the user turned it off. Absent: there is no key. */
export function renderReport(report: Report, style: Style, modelOff?: string): string {
  const title = `${style.colors.bold("CodeLens")} reviewed ${paragraph(report.change.description)}`;
  return joinBlocks([
    gaps(report, style),
    report.warnings.map((warning) => warningLine(style, warning)),
    [wrap(style, `${title}: ${size(report)}`)],
    ...overview(report, style),
    ...toProblems(report.findings).map((problem, index) => [
      renderProblem(problem, index + 1, style).trimEnd(),
    ]),
    section("Suppressed:", listSuppressed(report.suppressed), style),
    section(
      "Not checked:",
      report.unchecked.map((each) => describeUnchecked(each)),
      style,
    ),
    skipped(report, style),
    dropped(report, style),
    risk(report, style),
    closing(report, style, modelOff),
  ]);
}

function gaps(report: Report, style: Style): string[] {
  if (report.complete) return [];
  const { red, bold } = style.colors;
  const isPartly = report.gaps.some(({ cause }) => cause === "check");
  return [
    red(bold(`Incomplete review. These files were not ${isPartly ? "fully " : ""}reviewed:`)),
    ...report.gaps.flatMap((gap) => [
      bullet(style, namePaths(gap.files)),
      wrap(style, red(`Why: ${paragraph(gap.reason)}`), 4),
    ]),
  ];
}

function size(report: Report): string {
  const files = report.files.filter(({ shard }) => shard === report.shard?.index);
  const total = (side: "additions" | "deletions") =>
    files.reduce((sum, file) => sum + file[side], 0);
  return `${count(files.length, "file")}, +${total("additions")} -${total("deletions")}`;
}

function overview({ overview, files }: Report, style: Style): string[][] {
  if (!overview || files.length === 0) return [];
  const order = overview.groups.map(({ title, files }) =>
    bullet(style, `${paragraph(title)}: ${style.colors.dim(namePaths(files))}`),
  );
  const notDone = overview.notDone.map(({ issue, asked }) => `${issue}: ${asked}`);
  return [
    [wrap(style, `${style.colors.bold("Overview:")} ${paragraph(overview.summary)}`)],
    files.length > 1 ? [style.colors.bold("Read in this order:"), ...order] : [],
    section(`${NOT_DONE}:`, notDone, style),
  ];
}

/** A heading with a bulleted list, or nothing if there are no items. */
function section(heading: string, items: string[], style: Style): string[] {
  if (items.length === 0) return [];
  return [style.colors.bold(heading), ...items.map((item) => bullet(style, paragraph(item)))];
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

function dropped({ dropped }: Report, style: Style): string[] {
  if (dropped.length === 0) return [];
  const more = dropped.length - MAX_DROPPED;
  const { bold, dim } = style.colors;
  return [
    bold(`Dropped ${count(dropped.length, "finding")} that failed the check against the code:`),
    ...dropped
      .slice(0, MAX_DROPPED)
      .map(({ title, reason }) => bullet(style, dim(paragraph(`${title}: ${reason}`)))),
    ...(more > 0 ? [dim(`  - and ${more} more, which --format json lists`)] : []),
  ];
}

function risk({ risk, files }: Report, style: Style): string[] {
  if (files.length === 0) return [];
  const bucket =
    risk.bucket === "unknown" ? risk.bucket : severityColor(style, risk.bucket)(risk.bucket);
  return [
    style.colors.bold(`Risk: ${bucket} (${risk.score}/100)`),
    ...risk.reasons.map((reason) => bullet(style, paragraph(reason))),
  ];
}

function closing(report: Report, style: Style, modelOff?: string): string[] {
  const { bold, dim, red, yellow } = style.colors;
  const { usage, findings } = report;
  const fixes = toProblems(findings).filter((each) => each.findings.some(({ fix }) => fix)).length;
  const summary = bold(paragraph(report.summary));
  const howToAddModel = modelOff ? `To have a model review it, ${modelOff}.` : HOW_TO_ADD_A_MODEL;
  return [
    report.complete ? summary : red(summary),
    ...(fixes > 0
      ? [`Run ${bold("codelens fix")} to step through ${fixes === 1 ? "1 fix" : `${fixes} fixes`}.`]
      : []),
    usage.model === null ? yellow(howToAddModel) : dim(describeUsage(usage)),
  ].map((line) => wrap(style, line));
}
