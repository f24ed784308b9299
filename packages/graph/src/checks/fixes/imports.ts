import { movedModule, movedTo, renamedTo } from "../../compare/successors.js";
import { MODULE } from "../../facts/facts.js";
import { languageOf } from "../../languages/languages.js";
import type { Evaluator } from "../../resolve/evaluator.js";
import type { Move } from "../../resolve/reference-rules.js";
import { type Entity, type Site, symbolsOf } from "../../resolve/values.js";
import type { Break, Context } from "../references/break.js";
import type { Statement } from "../references/import-statements.js";

/** Text to put in place of the characters `start` to `end`, counted from the start of `line`. */
export interface Edit {
  line: number;
  endLine: number;
  start: number;
  end: number;
  text: string;
}

type SpecifierOf = (target: string) => string | undefined;

/** Rewrites a statement so that each name in it keeps its meaning, and the lines below it still work. */
export function fixImport(
  context: Context,
  statement: Statement,
  breaks: Break[],
  site: Site,
): Edit | undefined {
  const { old, now } = context;
  const { text: written } = statement.specifier;
  const lost = breaks.find((each) => each.kind === "module" && each.chain.length === 1);
  const found = old.evaluate([MODULE + written], site);
  const was =
    lost?.kind === "module" ? lost.was : found && "module" in found ? found.module : undefined;
  if (was === undefined) return undefined;
  // A file cannot import from itself.
  const specifierOf: SpecifierOf = (target) =>
    target === site.file.path
      ? undefined
      : specifierFor(now, site, { specifier: written, was, target });
  const place = now.project.has(was) ? was : movedModule(context.comparison, was);
  const specifier = lost ? place && specifierOf(place) : written;
  const offers = (source: Source) =>
    now.evaluate([MODULE + source.specifier, source.name], site) !== undefined;

  const sources = statement.items.map(({ name }): Source | undefined => {
    if (!lost && !breaks.some(({ chain }) => chain[1] === name))
      return { specifier: written, name };
    // A name that a module takes from a dependency leads nowhere, and is there all the same.
    if (
      lost &&
      place &&
      specifier &&
      (offers({ specifier, name }) || now.project.file(place)?.exported.has(name))
    )
      return { specifier, name };
    const before = old.member({ module: was }, name, site, false);
    const [symbol] = symbolsOf(before);
    const candidates = symbol
      ? successorsOf(context, symbol, specifier, specifierOf)
      : before && "module" in before
        ? submodulesOf(context, before.module, specifierOf)
        : [];
    return candidates.find(offers);
  });
  if (lost && (sources.includes(undefined) || (statement.hasDefault && !specifier)))
    return undefined;
  const text = rewrite(statement, sources, specifier);
  const { line, endLine } = statement;
  return text && text !== statement.text
    ? { line, endLine, start: 0, end: statement.text.length, text }
    : undefined;
}

function successorsOf(
  context: Context,
  was: Entity,
  specifier: string | undefined,
  specifierOf: SpecifierOf,
): Source[] {
  const kept = context.now.project.file(was.file.path)?.symbols.get(was.definition.qualified)?.[0];
  const now = kept ?? renamedTo(context.comparison, was) ?? movedTo(context.comparison, was);
  if (!now) return [];
  return [specifier, specifierOf(now.file.path)].flatMap((each) =>
    each ? { specifier: each, name: now.definition.name } : [],
  );
}

/** `from a import b`, where `b` is a module that moved. */
function submodulesOf({ comparison }: Context, was: string, specifierOf: SpecifierOf): Source[] {
  const moved = movedModule(comparison, was);
  const parent = moved && languageOf(was)?.language.references?.imports?.parentOf?.(moved);
  const specifier = parent && specifierOf(parent.path);
  return parent && specifier ? [{ specifier, name: parent.name }] : [];
}

/** How the file at `site` can import `target`, in the style that it had. The resolver has to agree. */
export function specifierFor(now: Evaluator, site: Site, move: Move): string | undefined {
  const { path, language } = site.file;
  return language.references?.imports?.specifiers(move, path, now.project).find((specifier) => {
    const value = now.evaluate([MODULE + specifier], site);
    return (
      value &&
      ("module" in value ? value.module : "folder" in value && value.folder) === move.target
    );
  });
}

/** Where a name can be imported from now, and what it is called there. */
interface Source {
  specifier: string;
  name: string;
}

/** One statement for each module, in the layout of the one that was there. `first` is what that one now leads to. */
function rewrite(
  statement: Statement,
  sources: (Source | undefined)[],
  first: string | undefined,
): string {
  const { text, list, items, specifier, hasDefault, isRequire } = statement;
  const written = items.map((item, index) => {
    const source = sources[index] ?? { specifier: specifier.text, name: item.name };
    const hasAlias = /\sas\s|:/.test(item.text);
    const alias =
      hasAlias || source.name === item.name ? "" : `${isRequire ? ":" : " as"} ${item.name}`;
    const start = item.text.startsWith("type ") && item.name !== "type" ? "type ".length : 0;
    const renamed =
      item.text.slice(0, start) + source.name + alias + item.text.slice(start + item.name.length);
    return { ...item, from: source.specifier, text: renamed };
  });
  const keepsFirst = hasDefault || items.length === 0 || written.some(({ from }) => from === first);
  const modules = new Set([
    ...(first && keepsFirst ? [first] : []),
    ...written.map(({ from }) => from),
  ]);
  const listFor = (module: string) =>
    written.reduceRight((kept, { start, end, text, from }) => {
      const [before, after] = [kept.slice(0, start - list.start), kept.slice(end - list.start)];
      return from === module ? before + text + after : withoutItem(before, after);
    }, list.text);
  return Array.from(modules, (module, order) => {
    // An item's comma may be gone with the one after it.
    const kept = /,\s*$/.test(list.text)
      ? listFor(module)
      : listFor(module).replace(/,(\s*)$/, "$1");
    const parts = [
      { ...list, text: kept },
      { ...specifier, text: module },
    ].sort((a, b) => b.start - a.start);
    const whole = parts.reduce(
      (rest, part) => rest.slice(0, part.start) + part.text + rest.slice(part.end),
      text,
    );
    return order > 0 && hasDefault ? whole.replace(/ [\w$]+,/, "") : whole;
  }).join("\n");
}

/** Takes an item's comma with it, and its line if it had one to itself. */
function withoutItem(before: string, after: string): string {
  const ownLine = /\n[ \t]*$/.test(before) && /^,?[ \t]*((#|\/\/).*)?(?=\n)/.exec(after);
  if (ownLine) return before.replace(/\n[ \t]*$/, "") + after.slice(ownLine[0].length);
  return /^\s*,/.test(after)
    ? before + after.replace(/^\s*,[ \t]*/, "")
    : before.replace(/(?<=,)[ \t]*$/, "") + after;
}
