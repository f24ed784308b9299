import type { Finding } from "@codelens/findings";
import { findingPlacer, type LineRange } from "../../findings/place.js";
import type { Block } from "../../input/lines.js";
import type { SourceFile } from "../../input/source-file.js";

/**
 * Git always labels these, and makes them longer around a renamed file or by a setting. `=======`
 * alone proves nothing, since it also underlines headings.
 */
const MARKER = /^([<>])\1{6}(?: (?!SEARCH$|REPLACE$)\S|\1+ (?:HEAD\b|[\w/.-]+(?: \(.*\))?:\w))/;

/** Reports each conflict whose markers the change adds. */
export function checkConflictMarkers(source: SourceFile): Finding[] {
  const place = findingPlacer(source);
  const isMarkdown = /\.mdx?$/i.test(source.file.path);
  return source.code
    .flatMap((block) => findConflicts(block))
    .filter(({ line, endLine }) => source.added.has(line) || source.added.has(endLine))
    .map(({ fenced, ...range }) => {
      const mayBeExample = isMarkdown && fenced;
      return {
        ...place("conflict-marker", range),
        source: "static",
        severity: mayBeExample ? "low" : "high",
        title: "Unresolved merge conflict",
        explanation: mayBeExample
          ? "This code block holds git's conflict markers. Unless it is meant to show them, a merge was left unfinished."
          : "Git's conflict markers are still in the file, so it is unlikely to parse or to do what either side meant.",
        recommendation: "Keep the right side, or combine the two, and delete the marker lines.",
        evidence: [],
      };
    });
}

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
