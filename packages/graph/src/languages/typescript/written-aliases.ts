// Bundlers' settings are programs. Their aliases are read from the text, which is never run.

import { closingBracket, masked, partsBetweenCommas } from "./code-text.js";

export interface Alias {
  /** A whole specifier or its first folders. With a final slash or `isPrefix`, any start of one. */
  name: string;
  isExact?: boolean;
  isPrefix?: boolean;
  target: string;
}

/** `alias: …`, `alias = …`, or a plugin's `alias(…)`. */
const TABLE =
  /\b(?:alias(?:es)?|resolveAlias)(?:: *[\w.<>, [\]]{1,60})? *[:=(]\s*(?:Object\.assign\([^,]{0,80},\s*)?(?:[{[]|([\w$]+)\s*[,}\n])/g;
/** `alias.set("@", …)` and `alias["@"] = …`. */
const ENTRY = /\.set\((?=\s*["'])|\balias(?:\[["']([^"'\n]+)["']\]|\.([\w$]+)) *= *([^\n;]+)/g;
const MAX_TABLES = 50;

/** Their targets are relative to the file. */
export function writtenAliases(text: string): Alias[] {
  if (!/alias/i.test(text)) return [];
  const code = masked(text, "all");
  const variable = (name: string) => valueOfVariable(name, text, code);
  const inside = (at: number) => partsBetweenCommas(text.slice(at + 1, closingBracket(text, at)));
  const pairs: [key: string, value: string][] = [];
  for (const { 0: start, 1: name, index } of [...code.matchAll(TABLE)].slice(0, MAX_TABLES))
    pairs.push(
      ...(name
        ? partsBetweenCommas(variable(name).slice(1, -1))
        : inside(index + start.length - 1)
      ).flatMap((item) => pairsIn(item, true)),
    );
  for (const { 1: key, 2: member, 3: value, index } of [...text.matchAll(ENTRY)].slice(
    0,
    MAX_TABLES,
  )) {
    if (code[index] === " ") continue;
    const [first = "", second = ""] = value ? [key ?? member, value] : inside(index + 4);
    pairs.push([first, second]);
  }
  return pairs.flatMap(([key, value]) => {
    const [name, target] = [nameIn(key), pathIn(value, variable)];
    return name && target !== undefined
      ? { ...name, target: target.replace(/\/(\*|\$1)$/, "") }
      : [];
  });
}

function keyAndValue(entry: string): [key: string, value: string] {
  const colon = masked(entry, "top").indexOf(":");
  return colon < 0 ? [entry, entry] : [entry.slice(0, colon).trim(), entry.slice(colon + 1).trim()];
}

/** `name: target`, `{ find, replacement }`, or Rollup's `entries` with a list of those. */
function pairsIn(item: string, isOuter: boolean): [key: string, value: string][] {
  const itemsOf = (literal: string) => partsBetweenCommas(literal.slice(1, -1));
  if (item[0] === "{") {
    const fields = new Map(itemsOf(item).map(keyAndValue));
    const [find, entries] = [fields.get("find"), fields.get("entries")];
    if (find) return [[find, fields.get("replacement") ?? ""]];
    return isOuter && entries ? itemsOf(entries).flatMap((each) => pairsIn(each, false)) : [];
  }
  const [key, value] = keyAndValue(item);
  return isOuter && key === "entries"
    ? itemsOf(value).flatMap((each) => pairsIn(each, false))
    : [[key, value]];
}

/** A name, with webpack's `$` or SvelteKit's `/*` at its end, or a regular expression that is one. */
function nameIn(key: string): Omit<Alias, "target"> | undefined {
  const pattern = /^\/\^?((?:\\.|[\w@~#-])+)(\$|\(\.[*+]\)\$?)?\/\w*$/.exec(key);
  if (pattern)
    return {
      name: pattern[1]?.replace(/\\(.)/g, "$1") ?? "",
      isExact: pattern[2] === "$",
      isPrefix: true,
    };
  const [, name, end] = /^["'`]?([\w@~#$][\w@~#$/.-]*?)(\$|\/\*)?["'`]?$/.exec(key) ?? [];
  return name ? { name, isExact: end === "$" } : undefined;
}

function valueOfVariable(name: string, text: string, code: string): string {
  const found = new RegExp(
    `\\b(?:const|let|var) ${name.replaceAll("$", "\\$")}\\b[^=\\n]*= *`,
  ).exec(code);
  if (!found) return "";
  const start = found.index + found[0].length;
  const end = masked(text.slice(start, start + 4000), "top").search(/[;\n]|$/);
  return text.slice(start, start + end).trim();
}

const MAX_VARIABLES = 3;

/**
 * Joins the strings of an expression such as `path.resolve(root, "src")`, with the variables in it filled in.
 * All else is taken to mean the file's folder.
 */
function pathIn(
  expression: string,
  variable: (name: string) => string,
  depth = 0,
): string | undefined {
  if (depth > MAX_VARIABLES || /=>|\bfunction\b|\?/.test(masked(expression, "all")))
    return undefined;
  const plain = expression.replace(
    /`([^`]*)`/g,
    (_, inner: string) => `"${inner.replace(/\$\{([^}]*)\}/g, '",$1,"')}"`,
  );
  const pieces = [...plain.matchAll(/(["'])([^"'\n]*)\1|(?<![\w$.])([\w$]+)(?![\w$.(])/g)].slice(
    0,
    8,
  );
  const parts = pieces.flatMap(
    ({ 2: written, 3: name = "" }) =>
      written ?? pathIn(variable(name), variable, depth + 1) ?? (name === "__dirname" ? "" : []),
  );
  return parts.length > 0 || /\bcwd\(|\.dirname\b/.test(plain)
    ? ["."].concat(parts).join("/")
    : undefined;
}
