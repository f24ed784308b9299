import type { Finding } from "@codelens/findings";
import type { DiffLine } from "@codelens/git";
import { quotedSection } from "../context/guidance.js";

/** The section that tells the model what analyzers found in these lines, the gravest first. */
export function reportedSection(
  findings: readonly Finding[],
  lines: readonly DiffLine[],
  maxBytes: number,
): string {
  const [first = 0, last = 0] = [lines[0]?.newLine, lines.at(-1)?.newLine];
  let left = maxBytes;
  const rows = findings
    .filter(({ line, endLine = line }) => line <= last && endLine >= first)
    .map(({ line, severity, rule, title }) => `line ${line}, ${severity}, ${rule}: ${title}`)
    .filter((row) => {
      left -= Buffer.byteLength(`> ${row}\n`);
      return left >= 0;
    });
  return rows.length > 0 ? quotedSection("REPORTED", rows.join("\n")) : "";
}
