import { isHistory } from "../text/files.js";
import { type Form, FRAGMENT, fits, LITERAL, PAGE_TEXT } from "../text/forms.js";
import { isCompound, type Name, type NameKind } from "../text/name.js";
import { openSource } from "../text/source.js";
import { camelCase, letters, pascalCase } from "../text/spellings.js";
import { patternKind } from "./pattern-kind.js";

const SCHEMA = /\.(graphqls?|gql|proto|prisma)$/;

/** The fields, types and calls of protobuf, GraphQL and Prisma schemas. */
export const schemaFields = patternKind({
  noun: "field",
  media: ["query"],
  files: SCHEMA,
  definitions: [
    /(\w+)(?= = \d+\b|(?:\([^()]{0,500}\))?: \[?[A-Z])/g,
    /^[ \t]*(?:rpc|message|type|input|enum|model) (\w+)/gm,
    /^[ \t]+([a-z]\w+)(?= +[A-Z]\w+[?[\]]*(?: +@|\s*$))/gm,
  ],
  // As generated code has it.
  spellings: (name) => [
    camelCase(name),
    pascalCase(name),
    `Get${pascalCase(name)}`,
    `get${pascalCase(name)}`,
  ],
  roles: {
    defines: [
      { files: SCHEMA, after: /^( = \d+\b|(\(.*\))?: \[?[A-Z]| +[A-Z])/ },
      { before: /\b(rpc|message|type|input|enum|model|class|interface|def|function|func) $/ },
      {
        zones: ["code"],
        before: /^\s*$/,
        after: /^(\??: [A-Za-z[\] |]+[;,]?$| +[\w*[\].]+( +`|$))/,
      },
    ],
    uses: [
      { files: SCHEMA },
      { zones: ["code", "expression"], before: /\.$/ },
      { zones: ["string"], before: /(^|\{)[\s\w]*$/ },
    ],
  },
});

const NAME = "[\"'`:[]?(\\w+)[\"'`\\]]?";
/** Each gives the column, and its new name if it is renamed. */
const DROPS = [
  new RegExp(`\\b(?:DROP|RENAME) COLUMN (?:IF EXISTS )?${NAME}(?: TO ${NAME})?`, "gi"),
  new RegExp(
    `\\b(?:remove|rename|drop)_column[ (]${NAME.replace("(\\w+)", "\\w+")}, ${NAME}(?:, [:"'](?!(?:string|text|integer|bigint|boolean|date(?:time)?|float|decimal)\\b)(\\w+))?`,
    "g",
  ),
  new RegExp(`\\b(?:drop|rename)Column\\(\\[?${NAME}(?:, ${NAME}\\))?`, "g"),
];
const TABLE = new RegExp(
  `(?:ALTER TABLE (?:ONLY |IF EXISTS )?(?:\\S+\\.)?|_column[ (]|[tT]able\\()${NAME}`,
  "gi",
);
/** What follows undoes the migration. */
const DOWN =
  /\b(def (self\.)?down(grade)?|function down|down\(|exports\.down|goose Down|migrate:down)/;

/** The columns that a new migration drops or renames. */
export const columns: NameKind = {
  takenBy({ path, additions, hunks }, comparison) {
    const mayDrop = hunks.some(({ lines }) =>
      lines.some(({ kind, text }) => kind === "added" && /column/i.test(text)),
    );
    if (!isHistory(path) || additions === 0 || !mayDrop || /down\.sql$/.test(path)) return [];
    const [up = ""] = openSource(comparison, "new", path).text.split(DOWN);
    const added = new Set(
      hunks.flatMap(({ lines }) =>
        lines.flatMap(({ kind, newLine }) => (kind === "added" ? newLine : [])),
      ),
    );
    return DROPS.flatMap((pattern) => [...up.matchAll(pattern)]).flatMap(
      ({ 0: all, 1: column = "", 2: renamed, index }) => {
        const [above, below] = [up.slice(0, index + all.length), up.slice(index + all.length)];
        const table = [...above.matchAll(TABLE)].at(-1)?.[1];
        const line = above.split("\n").length;
        // To change its type, a column is dropped and made again.
        const isKept = new RegExp(`\\b${column}\\b`).test(below);
        if (!table || isKept || !added.has(line) || !isCompound(column)) return [];
        return toColumn(column, table, {
          path,
          line,
          successor: renamed ? { text: renamed, label: renamed } : undefined,
        });
      },
    );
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
