import type { Block, LineRange } from "../../input/lines.js";
import type { TextCheck } from "./text-check.js";

/**
 * Git always labels these, and makes them longer around a renamed file or by a setting. `=======`
 * alone proves nothing, since it also underlines headings.
 */
const MARKER = /^([<>])\1{6}(?: (?!SEARCH$|REPLACE$)\S|\1+ (?:HEAD\b|[\w/.-]+(?: \(.*\))?:\w))/;

/** Reports each conflict whose markers the change adds. */
export const conflictMarkers: TextCheck = {
  rule: "conflict-marker",
  run: ({ file, unredacted, added }) =>
    unredacted.code
      .flatMap(findConflicts)
      .filter(({ line, endLine }) => added.has(line) || added.has(endLine))
      .map(({ fenced, ...range }) => {
        const mayBeExample = fenced && /\.mdx?$/i.test(file.path);
        return {
          ...range,
          severity: mayBeExample ? "low" : "high",
          title: "Unresolved merge conflict",
          explanation: mayBeExample
            ? "This code block holds git's conflict markers. Unless it is meant to show them, a merge was left unfinished."
            : "Git's conflict markers are still in the file, so it is unlikely to parse or to do what either side meant.",
          recommendation: "Keep the right side, or combine the two, and delete the marker lines.",
        };
      }),
};

function findConflicts({ start, lines }: Block): (LineRange & { fenced: boolean })[] {
  const conflicts: (LineRange & { fenced: boolean })[] = [];
  let open: LineRange | undefined;
  let fenced = false;
  lines.forEach((text, offset) => {
    if (/^\s*(```|~~~)/.test(text)) fenced = !fenced;
    const side = MARKER.exec(text)?.[1];
    if (!side) return;
    const line = start + offset;
    if (side === ">" && open) open.endLine = line;
    else conflicts.push({ line, endLine: line, fenced });
    open = side === "<" ? conflicts.at(-1) : undefined;
  });
  return conflicts;
}
