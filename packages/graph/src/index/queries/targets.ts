import { uniqueBy } from "@codelens/findings/lists";
import { type Definition, STATIC } from "../../facts/facts.js";
import { languageOf } from "../../languages/languages.js";
import { moduleWordOf } from "../../resolve/language.js";
import { symbolId } from "./edges.js";
import { isProductCode } from "./file-graph.js";
import type { View } from "./view.js";

export interface Target {
  path: string;
  symbol?: string;
  symbolId?: string;
  kind?: Definition["kind"];
  signature?: string;
  lines?: string;
}

export const MAX_CANDIDATES = 20;

export const linesOf = ({ startLine, endLine }: { startLine: number; endLine: number }) =>
  `${startLine}-${endLine}`;

export function toTarget(path: string, definition: Definition): Target {
  const { qualified: symbol, kind, signature } = definition;
  return {
    path,
    symbol,
    symbolId: symbolId(path, symbol),
    kind,
    signature,
    lines: linesOf(definition),
  };
}

export const toCandidates = (targets: Target[], most = MAX_CANDIDATES) =>
  targets.slice(0, most).map((target) => ({ id: target.symbolId ?? target.path, ...target }));

/** Splits `path#Scope.name`. Both a path and a private name may hold a `#` too. */
function splitSymbolId(view: View, typed: string): { path: string; symbol: string } | undefined {
  for (const { index } of [...typed.matchAll(/#/g)].slice(0, 8)) {
    const path = view.find(typed.slice(0, index));
    if (path) return { path, symbol: typed.slice(index + 1) };
  }
  return undefined;
}

/** The symbols that a name can mean: `name`, `Scope.name`, `Scope::name` or `path#Scope.name`. */
export function findSymbols(view: View, typed: string, inPath?: string): Target[] {
  const { path, symbol } = splitSymbolId(view, typed.trim()) ?? { path: inPath, symbol: typed };
  const wanted = symbol
    .trim()
    .replace(/\(\)$/, "")
    .replace(/::|->|\\|(?<=\w)#/g, ".");
  const name = wanted.slice(wanted.lastIndexOf(".") + 1);
  const fits = ({ qualified }: Definition, fold: (text: string) => string) =>
    [qualified, qualified.replace(`.${STATIC}.`, ".")].some((each) =>
      fold(`.${each}`).endsWith(fold(`.${wanted}`)),
    );
  const among = (paths: string[]) =>
    paths.flatMap((each) =>
      view
        .definitions(each)
        .filter((definition) => fits(definition, (text) => text.toLowerCase()))
        .map((definition) => ({ path: each, definition })),
    );

  let found = among(path ? [path] : view.defining(name));
  if (found.length === 0 && !path) found = defaultsNamed(view, wanted);
  const prefer = (test: (definition: Definition) => boolean) => {
    const kept = found.filter(({ definition }) => test(definition));
    if (kept.length > 0) found = kept;
  };
  prefer((definition) => fits(definition, String));
  // Uses of a prototype link to its body, which another file has.
  if (path && found.every(({ definition }) => definition.isDeclaration)) {
    const names = new Set(found.map(({ definition }) => definition.qualified));
    found.push(
      ...among(view.defining(name)).filter(
        (each) =>
          names.has(each.definition.qualified) &&
          languageOf(each.path)?.language.rules.isImplementationFile?.(each.path),
      ),
    );
  }
  prefer(({ isDeclaration }) => !isDeclaration);
  prefer(({ isLocal }) => !isLocal);
  // A class shares its name with its constructor, and a function often with a field.
  prefer(({ qualified }) => !qualified.endsWith(`${name}.${name}`));
  prefer(({ qualified, kind }) => (path ? qualified === wanted : kind !== "field"));

  const rank = (each: (typeof found)[number]) =>
    2 * Number(isProductCode(each.path)) + Number(each.definition.exported);
  return uniqueBy(
    found.sort((a, b) => rank(b) - rank(a)).map((each) => toTarget(each.path, each.definition)),
    (target) => String(target.symbolId),
  );
}

/** A default export with no name of its own, such as a component, goes by that of its file. */
function defaultsNamed(view: View, name: string) {
  const plain = (word: string) => word.replaceAll("-", "").toLowerCase();
  return view.defining("default").flatMap((path) => {
    const language = languageOf(path)?.language;
    if (!language || plain(moduleWordOf(language, path)) !== plain(name)) return [];
    const own = view.definitions(path).filter(({ qualified }) => qualified === "default");
    return own.map((definition) => ({ path, definition }));
  });
}

/** A file or symbols. A bare word is first a symbol, since `License` is seldom meant for `LICENSE`. */
export function findTargets(view: View, typed: string): Target[] {
  const path = view.find(typed);
  const symbols = path && /[./]/.test(typed) ? [] : findSymbols(view, typed);
  return symbols.length === 0 && path ? [{ path }] : symbols;
}
