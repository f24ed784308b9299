import { isBuiltin } from "node:module";
import { type Ecosystem, entriesOf, textAt, valueAt } from "../../../manifests/ecosystem.js";
import {
  importScanner,
  SHORT_STRING,
  SLASH_COMMENT,
  XML_COMMENT,
} from "../../../manifests/scan-imports.js";
import { escaped } from "../../../resolve/word-pattern.js";
import { FIELDS, LOCKS } from "./locks.js";

const IMPORT =
  /(?<![\w$.])(?:(?:import|export)\s+type\b[\w$\s,{}*]{1,2000}?\bfrom|from|import|(?:import|require|require\.resolve)\s*\()\s*["']([^"'\n?]+)["'?]/;
const TEMPLATE = /`(?:\\[\s\S]|[^`\\])*`?/;
const scan = importScanner(IMPORT, [SLASH_COMMENT, XML_COMMENT, TEMPLATE, SHORT_STRING]);

const BUNDLER_SETTINGS = /[./](config|conf)\.[cm]?[jt]s$|(^|\/)webpack[^/]*$/;

const typesOf = (name: string) => `@types/${name.replace(/^@(.*)\//, "$1__")}`;

const NAMED_IMPORT = /^import\s*\{([^{}]{1,2000})\}(?=\s*from\b)/gm;
const AS_VALUE =
  /(?<=\b(?:new|instanceof) |\bclass [\w<>]{1,80} extends |[\s(]<|@)[\w$]+|(?<![\w$])[\w$]+(?=[(.`])/g;

/** The last lines of the imports that the compiler drops, as their names serve only as types. */
function linesImportingTypes(text: string): Set<number> {
  const values = new Set(text.match(AS_VALUE));
  const isType = (item: string) => {
    const name = item.split(/\s+/).at(-1) ?? "";
    return (
      item === "" || /^type\s/.test(item) || (/^[A-Z]\w*[a-z]/.test(name) && !values.has(name))
    );
  };
  return new Set(
    [...text.matchAll(NAMED_IMPORT)]
      .filter(([, list = ""]) => list.split(",").every((item) => isType(item.trim())))
      .map(({ 0: all, index }) => text.slice(0, index + all.length).split("\n").length),
  );
}

export const npm: Ecosystem = {
  name: "npm",
  manifest: /(^|\/)package\.json$/,
  read(text) {
    const json: unknown = JSON.parse(text);
    return [...FIELDS, "peerDependencies"].flatMap((field) =>
      entriesOf(valueAt(json, field)).map(([name]) => {
        const range = textAt(json, field, name);
        const isLocal = /^(workspace|file|link|portal):/.test(range);
        return { name, range, isLocal, isUnlocked: field === "peerDependencies" };
      }),
    );
  },
  extensions: ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "vue", "svelte", "astro"],
  separator: "/",
  // The editor supplies `vscode` to its extensions.
  modulesOf: ({ name }) => (isBuiltin(name) || name === "vscode" ? [] : [name]),
  importsIn(text, path) {
    const ofTypes = /\.[cm]?tsx?$/.test(path) ? linesImportingTypes(text) : undefined;
    return scan(text).map((each) => ({
      ...each,
      isTypeOnly: /^\w+\s+type\b/.test(each.statement) || ofTypes?.has(each.line),
    }));
  },
  mayStandIn: (kept, removed, { isTypeOnly = false }) =>
    isTypeOnly && kept.name === typesOf(removed.name),
  defines(text, path, module) {
    const name = escaped(module);
    if (path.endsWith(".d.ts")) return new RegExp(`declare module ["']${name}["']`).test(text);
    const alias = `(?:["']${name}\\$?["']|[\\s{,]${name})\\s*:|find:\\s*["']${name}["']`;
    return (
      BUNDLER_SETTINGS.test(path) && /alias|externals/.test(text) && new RegExp(alias).test(text)
    );
  },
  optionalBlock: /^\s*try\b|\.catch\(/,
  locks: LOCKS,
};
