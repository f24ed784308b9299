import type { Finding } from "@codelens/core";
import { fixAsDiff, printable, printableLine, removedAsDiff } from "@codelens/core/report";
import { joinBlocks, paragraph, type Style, severityColor, wrap } from "./style.js";

const INDENT = 3;

export function renderFinding(finding: Finding, number: number, style: Style): string {
  const { bold, dim } = style.colors;
  const { severity, file, line, removed, fix, fixRejected } = finding;
  const label = severityColor(style, severity)(bold(severity.toUpperCase()));
  const facts = [
    finding.rule,
    ...(finding.inDiff ? [] : ["outside the diff"]),
    ...(finding.verdict === "uncertain" ? ["not confirmed"] : []),
    finding.fingerprint.slice(0, 8),
  ];
  const text = (content: string) => wrap(style, content, INDENT);
  const author = finding.source === "analyzer" ? "analyzer" : "model";
  return joinBlocks([
    [
      wrap(style, `${number}. ${label} ${bold(paragraph(finding.title))}`),
      `   ${printableLine(file)}:${line}  ${dim(printableLine(facts.join(" · ")))}`,
    ],
    removed ? diffFrame(removedAsDiff(removed), style) : codeFrame(finding, style),
    [
      text(`${bold("Why:")} ${paragraph(finding.explanation)}`),
      ...finding.evidence.map((item) =>
        text(`${bold("See:")} ${printableLine(item.file)}:${item.line} ${paragraph(item.note)}`),
      ),
      text(`${bold("Fix:")} ${paragraph(finding.recommendation)}`),
      ...(fixRejected
        ? [text(dim(`The ${author}'s edit was left out: ${paragraph(fixRejected)}.`))]
        : []),
    ],
    fix ? diffFrame(fixAsDiff(fix), style) : [],
  ]);
}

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
