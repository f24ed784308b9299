import type { Fix } from "@codelens/findings";
import { append } from "../../resolve/multimap.js";
import type { Break, Context } from "../references/break.js";
import { statementAt } from "../references/import-statements.js";
import { type Edit, toFixes } from "./edits.js";
import { fixImport } from "./imports.js";
import { fixUse } from "./uses.js";

/** The fixes that a rename or a move makes plain. No two change the same line. */
export function fixesFor(breaks: Break[], context: Context): Map<Break, Fix> {
  const byPath = new Map<string, Break[]>();
  for (const each of breaks) append(byPath, each.path, each);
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
