import {
  breakDown,
  fixAsDiff,
  type Place,
  type Problem,
  printable,
  printableLine,
  removedAsDiff,
} from "@codelens/core/report";
import { type Cause, count, type Evidence, type Finding } from "@codelens/findings";
import { joinBlocks, paragraph, type Style, severityColor, wrap } from "./style.js";

const INDENT = 3;

export function renderProblem(problem: Problem, number: number, style: Style): string {
  const { cause, findings } = problem;
  const [place, ...details] = cause
    ? causeBlocks(problem, cause, style)
    : findingBlocks(findings[0], style);
  return joinBlocks([[heading(problem, number, style), ...place], ...details]);
}

/** With every edit, for whoever is about to apply them. */
export function renderFixes(problem: Problem, number: number, style: Style): string {
  if (!problem.cause) return renderProblem(problem, number, style);
  const edits = problem.findings.flatMap(({ file, fix }) =>
    fix ? [[`   ${printableLine(file)}:${fix.line}`, ...diffFrame(fixAsDiff(fix), style)]] : [],
  );
  return joinBlocks([[heading(problem, number, style)], ...edits]);
}

function heading({ title, severity }: Problem, number: number, style: Style): string {
  const { bold } = style.colors;
  const label = severityColor(style, severity)(bold(severity.toUpperCase()));
  return wrap(style, `${number}. ${label} ${bold(paragraph(title))}`);
}

type Blocks = [place: string[], ...details: string[][]];

function findingBlocks(finding: Finding, style: Style): Blocks {
  const { removed, fix, fixRejected } = finding;
  const facts = [
    finding.rule,
    ...(finding.inDiff ? [] : ["outside the diff"]),
    ...(finding.verdict === "uncertain" ? ["not confirmed"] : []),
  ];
  const author = finding.source === "analyzer" ? "analyzer" : "model";
  return [
    [placeLine(finding, facts, finding.fingerprint, style)],
    removed ? diffFrame(removedAsDiff(removed), style) : codeFrame(finding, style),
    [
      labelled("Why", finding.explanation, style),
      ...finding.evidence.map((item) => evidenceLine(item, style)),
      labelled("Fix", finding.recommendation, style),
      ...(fixRejected ? [aside(`The ${author}'s edit was left out: ${fixRejected}.`, style)] : []),
    ],
    fix ? diffFrame(fixAsDiff(fix), style) : [],
  ];
}

function causeBlocks(problem: Problem, cause: Cause, style: Style): Blocks {
  const { extent, reasons, evidence, omitted, advice, fixable } = breakDown(problem);
  const fix = fixable[0]?.fix;
  const row = ({ label, code }: Place) =>
    `     ${printableLine(label)}${code ? `  ${style.colors.dim(codeLine(code))}` : ""}`;
  return [
    [placeLine(cause, [problem.findings[0].rule, extent], problem.id, style)],
    ...reasons.map(({ why, places }) => [labelled("Why", why, style), ...places.map(row)]),
    [
      ...evidence.map((item) => evidenceLine(item, style)),
      ...(omitted ? [aside(omitted, style)] : []),
      ...advice.map((text) => labelled("Fix", text, style)),
    ],
    fix
      ? [
          aside(`${count(fixable.length, "edit")}, such as:`, style),
          ...diffFrame(fixAsDiff(fix), style),
        ]
      : [],
  ];
}

const placeLine = ({ file, line }: Cause | Finding, facts: string[], id: string, style: Style) =>
  `   ${printableLine(file)}:${line}  ${style.colors.dim(printableLine([...facts, id.slice(0, 8)].join(" · ")))}`;

const labelled = (label: string, text: string, style: Style) =>
  wrap(style, `${style.colors.bold(`${label}:`)} ${paragraph(text)}`, INDENT);

const evidenceLine = ({ file, line, note }: Evidence, style: Style) =>
  labelled("See", `${printableLine(file)}:${line} ${note}`, style);

const aside = (text: string, style: Style) =>
  wrap(style, style.colors.dim(paragraph(text)), INDENT);

const codeLine = (text: string) => printable(text).replaceAll("\t", "    ").replaceAll("\n", " ");

function codeFrame({ excerpt, line, endLine = line, severity }: Finding, style: Style): string[] {
  if (!excerpt) return [];
  const { dim } = style.colors;
  const digits = String(excerpt.startLine + excerpt.lines.length - 1).length;
  return excerpt.lines.map((text, offset) => {
    const number = excerpt.startLine + offset;
    const gutter = `${String(number).padStart(digits)} │`;
    const row = ` ${codeLine(text)}`.trimEnd();
    return number >= line && number <= endLine
      ? `   ${severityColor(style, severity)(`> ${gutter}`)}${row}`
      : `     ${dim(gutter + row)}`;
  });
}

function diffFrame(rows: string[], { colors }: Style): string[] {
  return rows.map((row) =>
    (row[0] === "-" ? colors.red : colors.green)(`   ${row[0]} ${codeLine(row.slice(1))}`),
  );
}
