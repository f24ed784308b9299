import type { Query } from "./query.js";
import type { Ranked } from "./rank.js";

export type Snippet = "none" | "headline" | "compact" | "full";

const MAX_LINE = 160;
const COMPACT_LINES = 7;
const MAX_FULL = 4000;

const cut = (text: string, most: number) => (text.length > most ? `${text.slice(0, most)}…` : text);

/** The part of a passage that shows why it fits. */
export function previewOf(
  lines: string[],
  { startLine, endLine, definition }: Ranked,
  query: Query,
  snippet: Snippet,
): string {
  const passage = lines.slice(startLine - 1, endLine);
  if (snippet === "full") return cut(passage.join("\n"), MAX_FULL);
  const focus = definition ? definition.startLine - startLine : bestLine(passage, query);
  if (snippet === "headline") return cut(passage[focus]?.trim() ?? "", MAX_LINE);
  const first = Math.max(0, definition ? focus : focus - 2);
  const shown = passage.slice(first, first + COMPACT_LINES);
  const indent = Math.min(
    ...shown.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length),
  );
  return shown
    .map((line) => cut(line.slice(indent), MAX_LINE))
    .join("\n")
    .replace(/^\n+/, "")
    .trimEnd();
}

function bestLine(lines: string[], { stems, stemsOf }: Query): number {
  const fits = lines.map((line) => {
    const terms = new Set(stemsOf(line.slice(0, 2 * MAX_LINE)));
    return stems.filter((term) => terms.has(term)).length + Number(line.trim() !== "") / 2;
  });
  return Math.max(0, fits.indexOf(Math.max(...fits)));
}
