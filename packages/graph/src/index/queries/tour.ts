import { compareText } from "@codelens/findings/lists";
import { isMarkdown } from "../../languages/languages.js";
import { communitiesOf, productGraph } from "./communities.js";
import { arcEdge, type Edge } from "./edges.js";
import { type Arc, isCode, isDependency, isProductCode } from "./file-graph.js";
import { linesOf } from "./targets.js";
import type { View } from "./view.js";

export interface TourInput {
  start?: string;
  limit?: number;
}

interface Stop {
  path: string;
  kind: "code" | "test" | "document";
  reason: {
    kind: "selected-start" | "community-root" | "dependency" | "test" | "documentation";
    text: string;
    anchor?: string;
  };
  /** How it was reached from its anchor. */
  arc?: Arc;
}

const MAX_SYMBOLS = 3;
/** Of the stops, about one in this many starts a new part of the project. */
const STOPS_PER_ROOT = 3;

/** An order in which to read a project, or the code below one file. */
export function tour(view: View, { start, limit = 8 }: TourInput) {
  const chosen = start ? view.find(start) : undefined;
  if (start && !(chosen && isCode(chosen))) {
    const note = "The start is no indexed code file. Give its path from the repository's root.";
    return noTour("unresolved-start", note);
  }
  const reason = { kind: "selected-start", text: "You asked to start here." } as const;
  const roots: Stop[] = chosen ? [{ path: chosen, kind: "code", reason }] : rootsOf(view);
  if (roots.length === 0)
    return noTour("empty", "The index has no code in a language that CodeLens parses.");

  const shown = roots.slice(0, Math.ceil(limit / STOPS_PER_ROOT));
  const seen = new Set(shown.map(({ path }) => path));
  const isNew = ({ path }: Stop) => !seen.has(path) && seen.add(path);
  const branches = shown.map((root) => ({
    root,
    taken: [] as Stop[],
    waiting: stopsAround(view, root.path, Boolean(chosen)),
  }));
  // In turn, so that each root gets its share.
  while (seen.size < limit && branches.some(({ waiting }) => waiting.length > 0)) {
    for (const { taken, waiting } of branches) {
      const next = seen.size < limit ? waiting.shift() : undefined;
      if (!next || !isNew(next)) continue;
      taken.push(next);
      if (next.kind === "code") waiting.push(...dependenciesOf(view, next.path));
    }
  }
  const stops = branches.flatMap(({ root, taken }) => [
    root,
    ...taken.sort((a, b) => Number(a.kind !== "code") - Number(b.kind !== "code")),
  ]);
  const omittedStops = [...roots, ...branches.flatMap(({ waiting }) => waiting)].filter(
    isNew,
  ).length;
  return {
    status: "ready" as const,
    stops: stops.map((stop) => describe(view, stop)),
    omittedStops,
    truncated: omittedStops > 0,
    note: "A reading order from static links, and not the order in which the code runs.",
  };
}

function noTour(status: "unresolved-start" | "empty", note: string) {
  return { status, stops: [], omittedStops: 0, truncated: false, note };
}

/** In each group of files, the one that draws most of the others together. */
function rootsOf(view: View): Stop[] {
  const { graph } = productGraph(view, { maxNodes: 5000, maxEdges: 20_000 });
  const weight = (path: string) => graph.outDegree(path) * Math.log2(2 + graph.inDegree(path));
  const groups = communitiesOf(graph).map((members) => ({
    size: members.length,
    path: members.reduce((best, path) => (weight(path) > weight(best) ? path : best)),
  }));
  const unlinked =
    groups.length > 0
      ? []
      : [...view.files.keys()].filter(isCode).map((path) => ({ size: 1, path }));
  return [...groups, ...unlinked].map(({ path, size }) => ({
    path,
    kind: "code",
    reason: {
      kind: "community-root",
      text:
        size > 1 ? `It draws together a group of ${size} files.` : "It has no links to other code.",
    },
  }));
}

function dependenciesOf(view: View, anchor: string): Stop[] {
  const arcs = view.graph.out(anchor).filter((arc) => isDependency(arc) && isCode(arc.to));
  const uses = new Map<string, number>();
  for (const { path, type, lines } of view.links(anchor))
    uses.set(path, (uses.get(path) ?? 0) + (type === "calls" ? 3 : 1) * lines.length);
  return arcs
    .sort((a, b) => (uses.get(b.to) ?? 0) - (uses.get(a.to) ?? 0) || compareText(a.to, b.to))
    .filter((arc, index, all) => arc.to !== all[index - 1]?.to)
    .map((arc) => ({
      path: arc.to,
      kind: "code",
      arc,
      reason: { kind: "dependency", anchor, text: `${anchor} uses it.` },
    }));
}

function stopsAround(view: View, anchor: string, isChosen: boolean): Stop[] {
  /** Of the files that point at the anchor, the one that points at the fewest others. */
  const closest = (type: Arc["type"], kind: Stop["kind"], reason: Stop["reason"]): Stop[] =>
    view.graph
      .in(anchor)
      .filter((arc) => arc.type === type)
      .sort((a, b) => view.graph.out(a.from).length - view.graph.out(b.from).length)
      .slice(0, 1)
      .map((arc) => ({ path: arc.from, kind, arc, reason }));
  const tests = closest("tests", "test", { kind: "test", anchor, text: `It tests ${anchor}.` });
  const text = `It describes ${anchor}.`;
  const documents = closest("documents", "document", { kind: "documentation", anchor, text });
  const dependencies = dependenciesOf(view, anchor).filter(
    ({ path }) => isChosen || isProductCode(path),
  );
  return [...dependencies.slice(0, 2), ...tests, ...documents, ...dependencies.slice(2)];
}

function describe(view: View, { path, kind, reason, arc }: Stop) {
  const uses = new Map<string | undefined, number>();
  for (const link of reason.anchor ? view.links(reason.anchor) : [])
    if (link.path === path) uses.set(link.symbol, (uses.get(link.symbol) ?? 0) + link.lines.length);
  // What the anchor uses, and then the largest of the rest.
  const all = view
    .definitions(path)
    .filter(
      ({ isLocal, isDeclaration, kind: own }) =>
        !isLocal && !isDeclaration && own !== "field" && own !== "namespace",
    );
  const size = (each: (typeof all)[number]) =>
    (uses.get(each.qualified) ?? 0) * 1e7 +
    Number(each.exported) * 1e6 +
    each.endLine -
    each.startLine;
  const symbols = all.sort((a, b) => size(b) - size(a)).slice(0, MAX_SYMBOLS);
  const chain: Edge[] = arc ? [arcEdge(view, arc, kind !== "code")] : [];
  const line = isMarkdown(path) ? (chain[0]?.source?.startLine ?? 1) : 1;
  const { startLine, endLine } = symbols[0] ?? { startLine: line, endLine: line };
  return {
    path,
    kind,
    source: { path, startLine, endLine },
    symbols: symbols.map((each) => ({ name: each.qualified, lines: linesOf(each) })),
    omittedSymbols: all.length - symbols.length,
    reason,
    chain,
  };
}
