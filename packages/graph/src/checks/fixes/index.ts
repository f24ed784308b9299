import type { Fix } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import type { Break, Context } from "../references/break.js";
import { statementAt } from "../references/import-statements.js";
import { type Edit, fixImport } from "./imports.js";
import { fixUse } from "./uses.js";

/** The fixes that follow from a rename or a move. No two change the same line. */
export function fixesFor(breaks: Break[], context: Context): Map<Break, Fix> {
  const byPath = groupBy(breaks, (each) => each.path);
  return new Map(
    [...byPath].flatMap(([path, own]) => [...fixesIn(context.now.lines(path), own, context)]),
  );
}

function fixesIn(lines: string[], breaks: Break[], context: Context): Map<Break, Fix> {
  const fixed = new Set<number>();
  const edits = breaks.flatMap((found): [Break, Edit][] => {
    const statement = found.isImport && statementAt(lines, found.line, found.site.file.language);
    if (!statement) return fixUse(found, context).map((edit) => [found, edit]);
    if (fixed.has(statement.line)) return [];
    fixed.add(statement.line);
    const inside = breaks.filter(({ line }) => statement.line <= line && line <= statement.endLine);
    const edit = fixImport(context, statement, inside, found.site);
    return edit ? [[found, edit]] : [];
  });
  return toFixes(lines, edits);
}

/** A fix replaces whole lines, so the edits that share a line become one. It goes to the first of their breaks. */
function toFixes(lines: string[], edits: [Break, Edit][]): Map<Break, Fix> {
  const groups: { owner: Break; line: number; endLine: number; edits: Edit[] }[] = [];
  for (const [owner, edit] of edits.toSorted(([, a], [, b]) => a.line - b.line)) {
    const last = groups.at(-1);
    if (last && edit.line <= last.endLine) {
      last.endLine = Math.max(last.endLine, edit.endLine);
      last.edits.push(edit);
    } else groups.push({ owner, line: edit.line, endLine: edit.endLine, edits: [edit] });
  }
  const fixes = new Map<Break, Fix>();
  for (const { owner, line, endLine, edits } of groups) {
    const original = lines.slice(line - 1, endLine).join("\n");
    const placed = edits.map((edit) => {
      const offset = lines
        .slice(line - 1, edit.line - 1)
        .reduce((sum, each) => sum + each.length + 1, 0);
      return { start: offset + edit.start, end: offset + edit.end, text: edit.text };
    });
    let replacement = original;
    let limit = original.length;
    for (const { start, end, text } of placed.sort((a, b) => b.start - a.start)) {
      // Two references may ask for the same edit.
      if (end > limit) continue;
      replacement = replacement.slice(0, start) + text + replacement.slice(end);
      limit = start;
    }
    fixes.set(owner, { line, endLine, original, replacement });
  }
  return fixes;
}
