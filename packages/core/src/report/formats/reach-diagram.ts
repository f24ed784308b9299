import type { Report } from "../report.js";
import { changedCode, rankUserFiles } from "./changed-code.js";

const MAX_SYMBOLS = 4;
const MAX_FILES = 6;
const MAX_LABEL_CHARS = 40;

/** Mermaid reads `#<code>;` as a character, so no name can end its label or become markup. */
function label(...lines: string[]): string {
  const escaped = lines.map((line) =>
    (line.length > MAX_LABEL_CHARS ? `…${line.slice(1 - MAX_LABEL_CHARS)}` : line).replace(
      /[^\p{L}\p{N} ./,-]/gu,
      (character) => `#${/\p{C}/u.test(character) ? 0xfffd : character.codePointAt(0)};`,
    ),
  );
  return `"${escaped.join("<br/>")}"`;
}

const shortPath = (path: string) => path.split("/").slice(-2).join("/");

/** The lines of a Mermaid chart of who uses the changed code, or none where nobody does. */
export function reachDiagram(report: Report): string[] {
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
