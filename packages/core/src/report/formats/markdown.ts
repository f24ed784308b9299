import {
  type Cause,
  count,
  type Evidence,
  type Finding,
  listSome,
  mermaidLabel,
} from "@codelens/findings";
import { breakDown, type Place } from "../breakdown.js";
import { type Problem, toProblems } from "../problems.js";
import type { FileReport, Report } from "../report.js";
import {
  describeUsage,
  fixAsDiff,
  HOW_TO_ADD_A_MODEL,
  listSuppressed,
  NOT_DONE,
  removedAsDiff,
} from "../wording.js";
import { captionOf, changedCode, rankUserFiles } from "./changed-code.js";
import { code, codeBlock, folded, gapNote, prose, table, uncheckedNote } from "./markdown-text.js";

export function toMarkdown(report: Report): string {
  const { risk, files, dropped, suppressed, usage, gaps, unchecked = [] } = report;
  const diagram = reachDiagram(report);
  const blocks = [
    report.complete ? "## CodeLens review" : "## CodeLens review: incomplete",
    `**${prose(report.summary)}**`,
    ...[...gaps.map(gapNote), ...unchecked.map(uncheckedNote)].map((note) => `> ${note}`),
    ...report.warnings.map((warning) => `> ${prose(warning)}`),
    `Reviewed ${prose(report.change.description)}.`,
    ...renderOverview(report),
    ...toProblems(report.findings).flatMap(renderProblem),
    suppressed.length > 0 && "### Suppressed",
    listSuppressed(suppressed)
      .map((line) => `- ${prose(line)}`)
      .join("\n"),
    files.length > 0 && `### Risk: ${risk.bucket} (${risk.score}/100)`,
    files.length > 0 && risk.reasons.map((reason) => `- ${prose(reason)}`).join("\n"),
    diagram.length > 0 && "### Reach",
    diagram.length > 0 && captionOf(report),
    diagram.length > 0 && codeBlock(diagram, "mermaid"),
    files.length > 0 && folded(count(files.length, "file"), [renderFiles(files)]),
    folded(
      `${count(dropped.length, "finding")} dropped by the check against the code`,
      dropped.map(({ title, reason }) => `- ${prose(`${title}: ${reason}`)}`),
    ),
    `<sub>${prose(usage.model === null ? HOW_TO_ADD_A_MODEL : describeUsage(usage))}</sub>`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

const MAX_FILES_OF_GROUP = 12;

function renderOverview({ overview, files }: Report): Blocks {
  if (!overview || files.length === 0) return [];
  const { summary, groups, notDone } = overview;
  const order = groups.map(
    ({ title, files }, position) =>
      `${position + 1}. **${prose(title)}**: ${listSome(files.map(code), MAX_FILES_OF_GROUP)}`,
  );
  return [
    "### Overview",
    prose(summary),
    files.length > 1 && `Read in this order:\n\n${order.join("\n")}`,
    notDone.length > 0 && `${NOT_DONE}:`,
    notDone.map(({ issue, asked }) => `- ${prose(`${issue}: ${asked}`)}`).join("\n"),
  ];
}

type Blocks = (string | false | undefined)[];

function renderProblem(problem: Problem, position: number): Blocks {
  const { title, cause, findings } = problem;
  return [
    `### ${position + 1}. ${prose(title)}`,
    ...(cause ? renderPlaces(problem, cause) : renderFinding(findings[0])),
  ];
}

const renderEvidence = (evidence: Evidence[]) =>
  evidence.map((item) => `- ${code(`${item.file}:${item.line}`)}: ${prose(item.note)}`).join("\n");

function renderPlaces(problem: Problem, cause: Cause): Blocks {
  const { extent, reasons, evidence, omitted, advice, fixable } = breakDown(problem);
  const [{ severity, rule }] = problem.findings;
  const fix = fixable[0]?.fix;
  const line = (place: Place) =>
    `- ${code(place.label)}${place.code ? ` ${code(place.code)}` : ""}`;
  return [
    [`**${severity}**`, code(`${cause.file}:${cause.line}`), prose(rule), extent].join(" · "),
    ...reasons.flatMap(({ why, places }) => [prose(why), places.map(line).join("\n")]),
    evidence.length > 0 && `See also:\n\n${renderEvidence(evidence)}`,
    omitted,
    `**Fix:** ${prose(advice.join(" "))}`,
    fix && `${code("codelens fix")} has ${count(fixable.length, "edit")}, such as:`,
    fix && codeBlock(fixAsDiff(fix), "diff"),
  ];
}

function renderFinding(finding: Finding): Blocks {
  const { severity, file, line, endLine, excerpt, removed, fix } = finding;
  const place = code(`${file}:${line}${endLine ? `-${endLine}` : ""}`);
  const facts = [
    `**${severity}**`,
    place,
    prose(finding.rule),
    ...(finding.inDiff ? [] : ["outside the diff"]),
    ...(finding.verdict === "uncertain" ? ["not confirmed"] : []),
  ];
  const language = /\.([a-z\d]+)$/i.exec(file)?.[1];
  return [
    facts.join(" · "),
    removed
      ? codeBlock(removedAsDiff(removed), "diff")
      : !fix && excerpt && codeBlock(excerpt.lines, language),
    prose(finding.explanation),
    renderEvidence(finding.evidence),
    finding.recommendation && `**Fix:** ${prose(finding.recommendation)}`,
    fix && codeBlock(fixAsDiff(fix), "diff"),
  ];
}

function renderFiles(files: FileReport[]): string {
  const rows = files.map((file) => [
    code(file.path),
    `${file.status}, +${file.additions}&nbsp;−${file.deletions}`,
    file.review,
    prose(file.summary ?? file.reason ?? ""),
  ]);
  return table([["File", "Change", "Review", "Note"], ...rows]);
}

const MAX_SYMBOLS = 4;
const MAX_FILES = 6;
const MAX_LABEL_CHARS = 40;

const label = (...lines: string[]) =>
  mermaidLabel(
    ...lines.map((line) =>
      line.length > MAX_LABEL_CHARS ? `…${line.slice(1 - MAX_LABEL_CHARS)}` : line,
    ),
  );

const shortPath = (path: string) => path.split("/").slice(-2).join("/");

/** The lines of a Mermaid chart of who uses the changed code, or none where nobody does. */
function reachDiagram(report: Report): string[] {
  const sources = changedCode(report).slice(0, MAX_SYMBOLS);
  if (sources.length === 0) return [];
  const files = rankUserFiles(sources).slice(0, MAX_FILES);
  const lines = ["flowchart LR"];
  sources.forEach(({ name, file: home, users }, index) => {
    const shown = users.filter(({ file }) => files.includes(file));
    if (shown.length === 0) return;
    lines.push(`  c${index}[${label(...(name ? [name] : []), shortPath(home))}]:::changed`);
    for (const { file, kind } of shown) {
      const arrow = { broken: "==>|breaks|", code: "-->", test: "-.->|test|" }[kind];
      const style = kind === "broken" ? ":::broken" : "";
      lines.push(`  c${index} ${arrow} u${files.indexOf(file)}(${label(shortPath(file))})${style}`);
    }
  });
  return [
    ...lines,
    "  classDef changed stroke-width:3px",
    "  classDef broken stroke:#d1242f,stroke-width:3px",
  ];
}
