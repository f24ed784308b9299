import { type Definition, isCallable } from "../facts/facts.js";
import {
  argumentMismatch,
  type CallShape,
  type Parameter,
  type Parameters,
} from "../facts/shapes.js";
import { isWholeSignature } from "../facts/signature.js";
import type { Language } from "../resolve/language.js";
import type { PublicApi } from "./public-api.js";

const MAX_PARAMETERS = 100;

/** Says how the definitions of one name, overloads included, accept fewer calls or types than before. */
export function narrowing(
  api: PublicApi,
  old: Definition[],
  now: Definition[],
  [language, other]: readonly [old: Language, now: Language],
): { problem: string; example?: string } | undefined {
  if (language !== other || language.references?.isUntyped) return undefined;
  const [before = [], after = []] = [old, now].map((all) => callable(api, all));
  const byTypes = ([was]: Definition[], [is]: Definition[]) => {
    const problem = was && is && api.narrowedTypes(was, is);
    return problem ? { problem } : undefined;
  };
  if (before.length === 0 && after.length === 0) return byTypes(old, now);
  if (before.length === 0 || after.length === 0) return undefined;
  const forms = after.flatMap(({ parameters }) => parameters ?? []);
  if (forms.length < after.length) return undefined;

  const hasKeywords = language.references?.hasKeywordArguments === true;
  for (const { parameters } of before) {
    if (!parameters || parameters.list.length > MAX_PARAMETERS) continue;
    for (const call of callsOf(parameters, forms, hasKeywords)) {
      const problems = forms.map((form) => argumentMismatch(form, call, false));
      if (problems.every(Boolean))
        return { problem: "no longer takes every call that it took", example: problems[0] };
    }
  }
  return before.length > 1 || after.length > 1 ? undefined : byTypes(before, after);
}

/** Where there are overloads, the body's own signature cannot be called. */
function callable(api: PublicApi, definitions: Definition[]): Definition[] {
  const all = definitions.filter(({ kind }) => isCallable(kind));
  const overloads = all.filter(({ isDeclaration }) => isDeclaration);
  if (overloads.length === 0) return all;
  return api.ignoresOverloads ? all.slice(-1) : overloads;
}

export const givenByCaller = ({ list, receiver }: Parameters) =>
  list.slice(Number(Boolean(receiver) && list[0]?.kind === "plain"));

export const byPosition = (list: Parameter[]) =>
  list.filter(({ kind, only }) => kind === "plain" && only !== "name");

/** The boundary cases among the calls that `parameters` accepts. */
function callsOf(parameters: Parameters, successors: Parameters[], hasKeywords: boolean) {
  const list = givenByCaller(parameters);
  const ordered = byPosition(list);
  const least = ordered.findLastIndex(({ isOptional }) => !isOptional) + 1;
  const needed = list
    .filter(({ kind, only, isOptional }) => kind === "plain" && only === "name" && !isOptional)
    .map(({ name }) => name);
  const call = (positional: number, ...keywords: string[]): CallShape => ({
    line: 0,
    positional,
    keywords: [...needed, ...keywords],
  });
  const has = (wanted: Parameter["kind"]) => list.some(({ kind }) => kind === wanted);
  // `*args` and `**options` are often replaced by named parameters, and what they accepted is unknown.
  const isExpanded = successors.some((each) =>
    givenByCaller(each).some(({ name }) => !list.some((old) => old.name === name)),
  );
  const isOpen = has("rest") || has("keywords");
  const most = ordered.findLastIndex(({ name }) => !hasKeywords || !name.startsWith("_")) + 1;
  const calls = isOpen && isExpanded ? [] : [call(least), call(Math.max(least, most))];
  if (has("rest") && !isExpanded) calls.push(call(ordered.length + 1));
  if (!hasKeywords || (isOpen && isExpanded)) return calls;
  for (const each of list) {
    if (each.kind !== "plain" || each.only === "position" || each.name.startsWith("_")) continue;
    const place = ordered.indexOf(each);
    // A parameter with an underscore is given by position, and so are those before it.
    if (place >= 0 && ordered.slice(place, least).some(({ name }) => name.startsWith("_")))
      continue;
    calls.push(
      place >= 0 && place < least
        ? call(place, ...ordered.slice(place, least).map(({ name }) => name))
        : call(least, each.name),
    );
  }
  return calls;
}

/** Splits at the separators that no bracket or quote holds, up to the first bracket that closes the list. */
export function split(text: string, separator: string): { items: string[]; rest: string } {
  const items = [""];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|'[^']*'|=>|<-|./g)) {
    depth += Number("([{<".includes(token)) - Number(")]}>".includes(token));
    if (depth < 0) return { items: trimmed(items), rest: text.slice(index + 1).trim() };
    if (depth === 0 && token === separator) items.push("");
    else items[items.length - 1] += token;
  }
  return { items: trimmed(items), rest: "" };
}

const trimmed = (items: string[]) => items.map((item) => item.trim()).filter(Boolean);

export function headingOf({ signature, name }: Definition) {
  const start = signature.indexOf(`${name}(`);
  const open = start < 0 ? signature.search(/(?<== (async )?)\(/) : start + name.length;
  return !isWholeSignature(signature) || open < 0 || /\/[/*]/.test(signature)
    ? undefined
    : split(signature.slice(open + 1), ",");
}
