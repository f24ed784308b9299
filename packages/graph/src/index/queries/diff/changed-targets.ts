import type { Definition } from "../../../facts/facts.js";
import { isCode } from "../file-graph.js";
import { type Target, toTarget } from "../targets.js";
import type { View } from "../view.js";
import type { FileChange, Range } from "./changes.js";

export type ChangedTarget = Target & { reason: "changed-lines" | "file-fallback" };

/** The symbols that a file's change touches, and why the answer may be short of the truth. */
export function changedTargets(
  view: View,
  file: FileChange,
  isStale: boolean,
): { targets: ChangedTarget[]; gaps: string[] } {
  const { path, status, ranges, issue } = file;
  const row = view.files.get(path);
  const blocker =
    (status === "deleted" && "historical-impact-unavailable") ||
    (status === "conflict" && "unmerged-file") ||
    ((issue === "binary" || row?.skipped === "binary") && "binary") ||
    (row?.skipped === "too-large" && "oversized") ||
    (isStale && "stale-index") ||
    (!row?.blob && "not-indexed");
  if (blocker) return { targets: [], gaps: [blocker] };

  const definitions = view
    .definitions(path)
    .filter(({ isLocal, kind }) => !isLocal && kind !== "namespace");
  const lines = view.lines(path);
  const touched = new Map<string, Definition>();
  let [isOutside, removesCode] = [ranges.length === 0, status === "renamed"];
  const innermost = innermostByLine(definitions, lines.length);
  for (const range of ranges) {
    const found = definitionsAt(range, innermost, lines);
    for (const definition of found) if (definition) touched.set(definition.qualified, definition);
    isOutside ||= found.includes(undefined);
    removesCode ||=
      range.oldCount > range.newCount ||
      (range.oldCount > 0 &&
        found.some(
          (each) =>
            !each ||
            (each.startLine >= range.newStart && each.startLine < range.newStart + range.newCount),
        ));
  }
  const targets: ChangedTarget[] = [...touched.values()].map((definition) => ({
    ...toTarget(path, definition),
    reason: "changed-lines",
  }));
  const needsFile = targets.length === 0 || (isOutside && status === "modified");
  if (needsFile) targets.push({ path, reason: "file-fallback" });
  const gaps = [removesCode && "historical-impact-unavailable", needsFile && "file-level-context"];
  return { targets, gaps: isCode(path) ? gaps.filter((gap) => gap !== false) : [] };
}

function innermostByLine(definitions: Definition[], lineCount: number): (Definition | undefined)[] {
  const byLine = new Array<Definition | undefined>(lineCount + 2).fill(undefined);
  // Outer definitions come first, so inner ones paint over them.
  for (const definition of definitions) {
    const isAssignedInMethod =
      definition.kind === "field" && byLine[definition.startLine]?.kind === "method";
    if (!isAssignedInMethod) byLine.fill(definition, definition.startLine, definition.endLine + 1);
  }
  return byLine;
}

/** `undefined` stands for code outside any definition. */
function definitionsAt(
  { newStart, newCount }: Range,
  innermost: (Definition | undefined)[],
  lines: string[],
) {
  if (newCount === 0) {
    const [above, below] = [innermost[newStart], innermost[newStart + 1]];
    const isInside = above && (above === below || above.endLine > newStart);
    return [isInside ? above : below && below.startLine <= newStart ? below : undefined];
  }
  const rows = Array.from({ length: newCount }, (_, offset) => newStart + offset);
  return [...new Set(rows.filter((row) => lines[row - 1]?.trim()).map((row) => innermost[row]))];
}
