import { uniqueBy } from "@codelens/findings/lists";
import { isFixture, isTest } from "@codelens/git/paths";
import { languageOf } from "../../languages/languages.js";
import { type Hit, neighbourOf, toHit } from "./edges.js";
import { isProductCode, STRUCTURAL_TYPES } from "./file-graph.js";
import { fileSteps, nodeOf, partsOf, symbolSteps } from "./steps.js";
import type { Target } from "./targets.js";
import type { View } from "./view.js";
import { chainOf, type Reached, ranked, walk } from "./walk.js";

export interface ImpactHit extends Hit {
  provenance: "graph" | "path-heuristic";
  confidenceLabel: "high" | "medium" | "low";
}

export function toImpactHit(reached: Reached): ImpactHit {
  const hit = toHit(neighbourOf(chainOf(reached)));
  return {
    ...hit,
    provenance: hit.chain.some(({ method }) => method === "path-heuristic")
      ? "path-heuristic"
      : "graph",
    confidenceLabel: hit.confidence >= 0.8 ? "high" : hit.confidence >= 0.5 ? "medium" : "low",
  };
}

export const pathOf = ({ node }: Reached) => partsOf(node)[0];

export const isTestSymbol = (path: string, symbol = "") =>
  isTest(path) || Boolean(languageOf(path)?.language.inlineTests?.test(symbol));

export function isTestNode({ node }: Reached): boolean {
  const [path, symbol] = partsOf(node);
  return !isFixture(path) && isTestSymbol(path, symbol);
}

const USES = STRUCTURAL_TYPES.filter((type) => type !== "imports");

/** What uses a symbol or file and what it uses, each list whole and ranked. */
export function reachOf(view: View, { path, symbol }: Target, depth: number) {
  const weight = (node: string) => Number(isProductCode(partsOf(node)[0]));
  let truncated = false;
  const around = (start: string, steps: Parameters<typeof walk>[1], levels: number) => {
    const result = walk(start, steps, { depth: levels });
    truncated ||= result.truncated;
    return ranked(result.reached, weight);
  };
  const [callers = [], callees = []] = (["in", "out"] as const).map((direction) =>
    symbol
      ? around(nodeOf(path, symbol), symbolSteps(view, USES, direction), depth)
      : around(path, fileSteps(view, STRUCTURAL_TYPES, direction), depth),
  );
  const besides = (linked: Reached[], direction: "in" | "out") => {
    const known = new Set(linked.map(pathOf));
    return symbol
      ? around(path, fileSteps(view, ["imports"], direction), 1).filter(
          ({ node }) => !known.has(node),
        )
      : [];
  };
  const namedTests = around(path, fileSteps(view, ["tests"], "in"), 1).filter(
    ({ node, confidence }) => confidence <= 0.5 || isNamedAfter(node, path),
  );
  return {
    callers,
    callees,
    tests: uniqueBy([...callers.filter(isTestNode), ...namedTests], pathOf),
    documents: around(path, fileSteps(view, ["documents"], "in"), 1),
    importers: besides(callers, "in"),
    imported: besides(callees, "out"),
    truncated,
  };
}

function isNamedAfter(test: string, path: string): boolean {
  const stem = (each: string) =>
    /([^/.]*)[^/]*$/
      .exec(each)?.[1]
      ?.toLowerCase()
      .replace(/^test[_-]|[_-]?(tests?|spec)$/, "");
  return stem(test) === stem(path);
}
