import { paragraph, type Style, wrap } from "../terminal/style.js";
import type { Check } from "./check.js";

export function renderChecks(checks: Check[], style: Style): string {
  const { bold, green, yellow, red } = style.colors;
  const marks = { ok: green("ok    "), note: yellow("note  "), failed: red("FAILED") };
  const width = Math.max(...checks.map(({ name }) => name.length));
  const indent = width + 10;
  const lines = checks.flatMap(({ name, status, detail, fix }) => [
    `${marks[status]}  ${bold(name.padEnd(width))}  ${wrap(style, paragraph(detail), indent).trimStart()}`,
    ...(fix ? [wrap(style, `Fix: ${paragraph(fix)}`, indent)] : []),
  ]);
  return `${lines.join("\n")}\n`;
}
