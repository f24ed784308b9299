import { uniqueBy } from "@codelens/findings/lists";
import { InputError } from "@codelens/git";
import { type ImpactHit, isTestNode, pathOf, reachOf, toImpactHit } from "../reach.js";
import { findSymbols, findTargets, MAX_CANDIDATES, type Target, toCandidates } from "../targets.js";
import type { View } from "../view.js";
import type { Reached } from "../walk.js";
import { findUses, holdsNone, overridesOf, type UseSite, withCode } from "./find-uses.js";

export interface ImpactInput {
  symbol?: string;
  path?: string;
  depth?: number;
  includeTests?: boolean;
  /** For each list. */
  limit?: number;
  /** Whether to give `uses`, `overrides`, `indirectCallers` and `otherTests`, which takes reading files. */
  withUses?: boolean;
}

type Lists = "callers" | "callees" | "affectedFiles" | "affectedTests";

export interface Impact extends Record<Lists, ImpactHit[]> {
  target?: Target;
  candidates?: (Target & { id: string })[];
  /** Every line that uses the target, or one of the first candidates. Only a given `limit` caps it, in product code and in tests apart. */
  uses?: UseSite[];
  overrides?: Target[];
  /** The `callers` in product code that have no line in `uses`. */
  indirectCallers?: ImpactHit[];
  /** The `affectedTests` that have no line in `uses`. */
  otherTests?: ImpactHit[];
  documents?: ImpactHit[];
  fileFallback?: Record<"callers" | "callees", ImpactHit[]>;
  resolution?: "symbol" | "file";
  summary?: Record<Lists, number>;
  /** How many more each list would have. */
  omitted?: Record<string, number>;
  depth: number;
  confidenceNote: string;
  truncated?: true;
}

const USUAL_LIMIT = 20;
/** File-level links say little about one symbol, so few are shown. */
const MAX_FALLBACK = 5;

const NOTE =
  "Uses come from names and evident types. A call by a framework, or by a name that is built at run time, is not seen.";

/** What a change to a symbol or file can affect. */
export function impact(
  view: View,
  { symbol, path, depth = 2, includeTests = true, limit: asked, withUses }: ImpactInput,
): Impact {
  const limit = asked ?? USUAL_LIMIT;
  const targets = targetsOf(view, symbol?.trim(), path?.trim());
  const [target] = targets;
  const most = Math.max(MAX_CANDIDATES, limit);
  // Each one costs a pass over every mention of the name, so no limit raises their number.
  const allUses = findUses(view, withUses ? targets.slice(0, MAX_CANDIDATES) : []).filter(
    (use) => includeTests || !use.isTest,
  );
  const omitted: Record<string, number> = {};
  const firstOf = <Item>(name: string, all: Item[], most = Infinity) => {
    if (all.length > most) omitted[name] = all.length - most;
    return all.slice(0, most);
  };
  const productUses = allUses.filter(({ isTest }) => !isTest);
  const testUses = allUses.filter(({ isTest }) => isTest);
  const shown = [...firstOf("uses", productUses, asked), ...firstOf("testUses", testUses, asked)];
  const uses = withUses && { uses: withCode(view, shown) };
  if (targets.length > most) omitted.candidates = targets.length - most;
  if (!target || targets.length > 1) {
    const usesNote =
      withUses && targets.length > MAX_CANDIDATES
        ? ` Only the uses of the first ${MAX_CANDIDATES} are given.`
        : "";
    const confidenceNote = target
      ? `${targets.length} symbols have this name.${usesNote} For one alone, with the tests that reach it through a caller, give its id as the symbol.`
      : "No indexed symbol or file has this name. Search for it first.";
    const lists = { callers: [], callees: [], affectedFiles: [], affectedTests: [] };
    return {
      candidates: toCandidates(targets, most),
      ...uses,
      ...lists,
      depth,
      confidenceNote,
      ...(Object.keys(omitted).length > 0 && { truncated: true, omitted }),
    };
  }

  const reach = reachOf(view, target, depth);
  const isWanted = (each: Reached) => includeTests || !isTestNode(each);
  const callers = reach.callers.filter(isWanted);
  const elsewhere = callers.filter((each) => !isTestNode(each) && pathOf(each) !== target.path);
  const capped = (name: string, all: Reached[], most = limit) =>
    firstOf(name, all, most).map(toImpactHit);
  const tests = includeTests ? reach.tests : [];
  const directTests = new Set(testUses.map(({ path }) => path));
  // Each hit has its chain, so the usual answer stays short where it can.
  const fewer = asked ?? USUAL_LIMIT / 2;
  const lists = {
    callers: capped("callers", callers),
    callees: capped("callees", reach.callees, fewer),
    affectedFiles: capped("affectedFiles", uniqueBy(elsewhere, pathOf), fewer),
    affectedTests: capped("affectedTests", tests, fewer),
  };
  const documents = capped("documents", reach.documents, fewer);
  const fewest = asked ?? MAX_FALLBACK;
  const fileFallback = {
    callers: capped("fileFallback.callers", reach.importers.filter(isWanted), fewest),
    callees: capped("fileFallback.callees", reach.imported, fewest),
  };
  const more = withUses && {
    overrides: overridesOf(view, target),
    indirectCallers: capped(
      "indirectCallers",
      callers.filter(holdsNone(allUses)).filter((each) => !isTestNode(each)),
      fewer,
    ),
    otherTests: capped(
      "otherTests",
      tests.filter((each) => !directTests.has(pathOf(each))),
      fewer,
    ),
  };
  const summary = Object.fromEntries(
    Object.entries(lists).map(([name, hits]) => [name, hits.length]),
  ) as Record<Lists, number>;
  const isCut = reach.truncated || Object.keys(omitted).length > 0;
  return {
    target,
    ...uses,
    ...more,
    ...lists,
    documents,
    ...(target.symbol && { fileFallback }),
    resolution: target.symbol ? "symbol" : "file",
    summary,
    depth,
    confidenceNote: NOTE,
    ...(isCut && { truncated: true, omitted }),
  };
}

function targetsOf(view: View, symbol?: string, typedPath?: string): Target[] {
  if (!symbol && !typedPath) throw InputError.usage("Give a symbol, a path or both.");
  if (!typedPath) return findTargets(view, symbol ?? "");
  const path = view.find(typedPath);
  if (!path) return [];
  return symbol ? findSymbols(view, symbol, path) : [{ path }];
}
