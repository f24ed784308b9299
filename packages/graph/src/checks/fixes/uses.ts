import { movedModule, movedTo, renamedTo } from "../../compare/successors.js";
import { MODULE } from "../../facts/facts.js";
import type { Parameter } from "../../facts/shapes.js";
import type { Evaluator } from "../../resolve/evaluator.js";
import { fullName } from "../../resolve/names.js";
import { folderOf } from "../../resolve/paths.js";
import { type Entity, symbolsOf } from "../../resolve/values.js";
import { escaped, hasWord, wordPattern } from "../../resolve/word-pattern.js";
import type { Break, Context } from "../references/break.js";
import { mismatchOf } from "../references/calls.js";
import { type Edit, specifierFor } from "./imports.js";

/** Strings that hold no code, and comments. */
const NOT_CODE = /(?<!\w)"[^"\\{\n]*"(?!\w)|(?<!\w)'[^'\\{\n]*'(?!\w)|\s(?:\/\/|#) .*/g;
const AFTER_DOT = "(?<=(?<!\\.\\.)\\.|::|->)";
const MAX_RECEIVER = 200;

function placesOf(text: string, pattern: string): number[] {
  const code = text.replace(NOT_CODE, (match) => " ".repeat(match.length));
  return Array.from(code.matchAll(new RegExp(pattern, "g")), ({ index }) => index);
}

const editAt = (line: number, start: number, from: string, text: string): Edit => ({
  line,
  endLine: line,
  start,
  end: start + from.length,
  text,
});

/** The edits for a break outside a statement that lists imports. None where there is any doubt. */
export function fixUse(found: Break, context: Context): Edit[] {
  if (found.kind === "call") return renameKeywords(found, context);
  if (found.kind === "module") return repointImport(found, context);
  const { language } = found.site.file;
  if (found.kind === "name" && found.isImport && language.rules.hasGlobalNames)
    return repointClass(found, found.was, context);
  const renamed =
    found.chain.at(-1) === found.was.definition.name && renamedTo(context.comparison, found.was);
  return renamed && isAccessible(found, renamed, context)
    ? rename(found, renamed.definition.name, context)
    : [];
}

function isAccessible(
  { kind, chain, site, path, line }: Break,
  renamed: Entity,
  { now }: Context,
): boolean {
  const { name, exported } = renamed.definition;
  // A local of the new name would hide it.
  const around = site.file.definitions.findLast(
    (each) => each.startLine <= line && line <= each.endLine && !each.isLocal,
  );
  const mayBeHidden = chain.length === 1 && around && around !== renamed.definition;
  if (mayBeHidden && hasWord(now.body(path, around).join("\n"), name)) return false;
  if (kind === "unbound") return true;
  const value = now.evaluate(chain.with(-1, name), site);
  const isPrivate =
    site.file.language.rules.sharesFolder &&
    !exported &&
    (folderOf(renamed.file.path) !== folderOf(path) ||
      renamed.file.namespace !== site.file.namespace);
  return symbolsOf(value).includes(renamed) && !isPrivate;
}

function rename(
  { chain, site, path, line, isKey, isImport, kind }: Break,
  to: string,
  { now }: Context,
): Edit[] {
  const from = chain.at(-1) ?? "";
  const text = now.lines(path)[line - 1] ?? "";
  const after = (place: number) => text.slice(place + from.length);
  const all = placesOf(text, wordPattern(from));
  const dotted = placesOf(text, AFTER_DOT + wordPattern(from));
  const bare = all.filter((place) => !dotted.includes(place));
  const { listsExports } = site.file.language.syntax;
  if (isImport) {
    const [place] = all;
    if (place === undefined || all.length > 1 || listsExports) return [];
    return [editAt(line, place, from, /^\s+as\b/.test(after(place)) ? to : `${to} as ${from}`)];
  }
  if (!isKey && chain.length > 1) {
    // The same receiver, written twice, is the same use.
    const receivers = new Set(
      dotted.map(
        (place) =>
          /[\w$.:>)\]?-]*$/.exec(text.slice(Math.max(0, place - MAX_RECEIVER), place))?.[0],
      ),
    );
    const isOne =
      dotted.length === 1 || (receivers.size === 1 && !/[)\]]/.test(String([...receivers])));
    return isOne ? dotted.map((place) => editAt(line, place, from, to)) : [];
  }
  const keys = isKey ? bare.filter((place) => /^\s*(:|=(?![=>]))/.test(after(place))) : [];
  const [place, other] = keys.length > 0 ? keys : bare;
  if (place === undefined || other !== undefined) return [];
  const isAlone =
    listsExports && /(^|[{,])\s*$/.test(text.slice(0, place)) && /^\s*([,}]|$)/.test(after(place));
  if (!isAlone) return [editAt(line, place, from, to)];
  // `{ a }` is a key and a variable. Alone on its line, it may be an argument or an attribute instead.
  const mayBeAttribute = path.endsWith("x") && text.trim() === from;
  return kind === "member" && !mayBeAttribute ? [editAt(line, place, from, `${to}: ${from}`)] : [];
}

/** A parameter that kept its place and changed its name. */
function renameKeywords(
  { path, call, was, now }: Break & { kind: "call" },
  context: Context,
): Edit[] {
  const [before = [], after = []] = [was, now].map(({ overloads }) => overloads[0]?.list);
  if (was.overloads.length > 1 || now.overloads.length > 1 || before.length !== after.length)
    return [];
  const has = (list: Parameter[], name: string) => list.some((each) => each.name === name);
  const renames = new Map(
    before.flatMap(({ name }, index) => {
      const next = after[index]?.name ?? name;
      return !has(after, name) && !has(before, next) && call.keywords.includes(name)
        ? [[name, next] as const]
        : [];
    }),
  );
  // With another type or default, it is another parameter.
  const headingOf = ({ callee }: typeof was, side: "old" | "now") =>
    context[side].body(callee.file.path, callee.definition).join("\n");
  const restOf = (heading: string, name: string) =>
    new RegExp(`${wordPattern(name)}([^,)\\n]*)`).exec(heading)?.[1]?.trim();
  const [oldHeading, newHeading] = [headingOf(was, "old"), headingOf(now, "now")];
  for (const [from, to] of renames)
    if (restOf(oldHeading, from) !== restOf(newHeading, to)) return [];
  if (
    mismatchOf(now, { ...call, keywords: call.keywords.map((each) => renames.get(each) ?? each) })
  )
    return [];
  const { line, endLine = line } = call;
  const text = context.now
    .lines(path)
    .slice(line - 1, endLine)
    .join("\n");
  const edits: Edit[] = [];
  for (const [from, to] of renames) {
    const keyword = `${wordPattern(from)}(?<=[(,]\\s*\\w+)(?=\\s*(?:=[^=]|:[^:]))`;
    const [place, other] = placesOf(text, keyword);
    if (place === undefined || other !== undefined) return [];
    edits.push({ ...editAt(line, place, from, to), endLine });
  }
  return edits;
}

/** An import of a whole module, which the lines below it know by a name that stays. */
function repointImport(
  { chain, site, path, line, was, isImport }: Break & { kind: "module" },
  context: Context,
): Edit[] {
  const { now, old } = context;
  const { references, rules } = site.file.language;
  const specifier = chain[0]?.slice(MODULE.length) ?? "";
  const target = now.project.has(was) ? was : movedModule(context.comparison, was);
  if (!isImport || chain.length > 1 || target === undefined) return [];
  const to = specifierFor(now, site, { specifier, was, target });
  const text = now.lines(path)[line - 1] ?? "";
  const written =
    references?.imports?.specifierIn?.(specifier) ?? `(?<=["'\`])${escaped(specifier)}(?=["'\`])`;
  const place = text.search(new RegExp(written));
  if (!to || place < 0) return [];
  const packageIn = ({ project }: Evaluator, folder: string) =>
    project.filesIn(folder)[0]?.namespace?.replace(/_test$/, "");
  const known = rules.sharesFolder ? packageIn(old, was) : undefined;
  const needsAlias =
    known && known !== packageIn(now, target) && /^\s*(import\s+)?"$/.test(text.slice(0, place));
  return [
    needsAlias
      ? editAt(line, place - 1, `"${specifier}`, `${known} "${to}`)
      : editAt(line, place, specifier, to),
  ];
}

/** The import of a class that moved to another package. */
function repointClass(
  { path, line, isImport, site }: Break,
  was: Entity,
  context: Context,
): Edit[] {
  const moved = isImport && movedTo(context.comparison, was);
  if (!moved) return [];
  const separator = site.file.language.references?.namespaceSeparator ?? ".";
  const [from = "", to = ""] = [was, moved].map((each) =>
    fullName(each).replaceAll(".", separator),
  );
  const [place] = placesOf(context.now.lines(path)[line - 1] ?? "", wordPattern(from));
  return place === undefined ? [] : [editAt(line, place, from, to)];
}
