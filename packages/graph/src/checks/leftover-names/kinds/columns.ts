import { isHistory } from "../text/files.js";
import { type Form, FRAGMENT, fits, LITERAL, PAGE_TEXT } from "../text/forms.js";
import { isCompound, type Name, type NameKind } from "../text/name.js";
import { openSource } from "../text/source.js";
import { letters } from "../text/spellings.js";

const NAME = "[\"'`:[]?(\\w+)[\"'`\\]]?";
const IN_SQL = new RegExp(`\\b(?:DROP|RENAME) COLUMN (?:IF EXISTS )?${NAME}(?: TO ${NAME})?`, "gi");
const CALL = /\b(drop|remove|rename)_?[cC]olumn(s?)[ (]([^\n)]{1,500})/g;
const ARGUMENT = /(?<=^\[?\s*["'`:]|,\s*\[?["'`:])\w+/g;
/** A receiver that stands for one table. Any other takes the table as its first argument. */
const OF_TABLE = /\b(t|table|blueprint)(->|\.)$/;
const TABLE = new RegExp(`(?:ALTER TABLE (?:ONLY |IF EXISTS )?(?:\\S+\\.)?|table\\()${NAME}`, "gi");
/** What follows undoes the migration. */
const DOWN =
  /\b(def (self\.)?down(grade)?|function down|down\(|exports\.down|(goose|migrate) Down|migrate:down)/;
const COMMENT_LINE = /^[ \t]*(--|#|\/\/).*/gm;

interface Drop {
  column: string;
  table?: string;
  renamed?: string;
  /** The offset at which its statement ends. */
  end: number;
}

function dropsIn(text: string): Drop[] {
  const inSql = Array.from(
    text.matchAll(IN_SQL),
    ({ 0: all, 1: column = "", 2: renamed, index }) => ({
      column,
      renamed,
      end: index + all.length,
    }),
  );
  const calls = [...text.matchAll(CALL)].flatMap((call): Drop[] => {
    const { 0: all, 1: verb, 2: plural, 3: list = "", index } = call;
    const names: string[] = list.match(ARGUMENT) ?? [];
    const isOfTable = OF_TABLE.test(text.slice(Math.max(0, index - 20), index));
    const hasTable = !isOfTable && names.length > (verb === "rename" ? 2 : 1);
    const place = { table: hasTable ? names.shift() : undefined, end: index + all.length };
    if (verb === "rename") return [{ ...place, column: names[0] ?? "", renamed: names[1] }];
    // What follows a single column is its type.
    return names
      .slice(0, isOfTable || plural ? undefined : 1)
      .map((column) => ({ ...place, column }));
  });
  return [...inSql, ...calls];
}

/** The columns that a new migration drops or renames. */
export const columns: NameKind = {
  takenBy({ path, hunks }, comparison) {
    const added = hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind === "added"));
    const mayDrop = added.some(({ text }) => /column/i.test(text));
    if (!mayDrop || !isHistory(path) || /down\.sql$/.test(path)) return [];
    const [written = ""] = openSource(comparison, "new", path).text.split(DOWN);
    const up = written.replace(COMMENT_LINE, "");
    const lines = new Set(added.map(({ newLine }) => newLine));
    return dropsIn(up).flatMap(({ column, renamed, end, table: named }) => {
      const [above, below] = [up.slice(0, end), up.slice(end)];
      const table = named ?? [...above.matchAll(TABLE)].at(-1)?.[1];
      const line = above.split("\n").length;
      // To change its type, a column is dropped and made again.
      const isKept = new RegExp(`\\b${column}\\b`).test(below);
      if (!table || isKept || !lines.has(line) || !isCompound(column)) return [];
      const successor = renamed ? { text: renamed, label: renamed } : undefined;
      return toColumn(column, table, { path, line, successor });
    });
  },
};

const IN_SCHEMA: Form[] = [
  { files: /schema\.\w+$|structure\.sql$/ },
  { before: /(\bAS|\b(def|attr_\w+)) ["`:]?$/i },
];

function toColumn(
  column: string,
  table: string,
  place: Pick<Name, "path" | "line" | "successor">,
): Name {
  const model = letters(table).replace(/(ies|e?s)$/, "");
  return {
    ...place,
    text: `${table}.${column}`,
    noun: "column",
    label: column,
    words: [column],
    roleOf(mention) {
      const { source, zone, before } = mention;
      if (fits(mention, ...FRAGMENT, PAGE_TEXT)) return undefined;
      if (fits(mention, ...IN_SCHEMA)) return "defines";
      // Another table may have a column of this name.
      const near =
        source.path + source.linesBetween(Math.max(1, mention.line - 8), mention.line + 8);
      if (!letters(near).includes(model)) return undefined;
      return zone === "string" ||
        source.medium === "query" ||
        /(\.|->)$/.test(before) ||
        fits(mention, ...LITERAL)
        ? "uses"
        : "mayUse";
    },
  };
}
