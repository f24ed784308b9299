import { append, compareText } from "@codelens/findings/lists";
import { DirectedGraph, UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import { type Arc, isDependency, isProductCode } from "./file-graph.js";
import type { View } from "./view.js";

export interface SizeLimits {
  maxNodes?: number;
  maxEdges?: number;
}

type ProductGraph = DirectedGraph<object, { arc: Arc }, object>;

/** The graph of a project's own code, less its tests, cut to the best-connected files. */
export function productGraph(
  view: View,
  { maxNodes = 1000, maxEdges = 5000 }: SizeLimits,
): { graph: ProductGraph; filesLeftOut: number; isCut: boolean } {
  const { graph: files } = view;
  const all = [...view.files.keys()].filter(isProductCode);
  const degrees = new Map(
    all.map((path) => [path, files.around(path).filter(isProductCode).length]),
  );
  const linked = all
    .filter((path) => degrees.get(path))
    .sort((a, b) => (degrees.get(b) ?? 0) - (degrees.get(a) ?? 0) || compareText(a, b));
  const graph: ProductGraph = new DirectedGraph();
  let edgesLeftOut = 0;
  // Each file is added with all its edges to earlier ones, so the result is an induced subgraph.
  for (const path of linked.slice(0, maxNodes)) {
    graph.addNode(path);
    const arcs = [...files.out(path), ...files.in(path)].filter(
      (arc) => isDependency(arc) && graph.hasNode(arc.from) && graph.hasNode(arc.to),
    );
    arcs.sort((a, b) => Number(b.type === "imports") - Number(a.type === "imports"));
    for (const arc of arcs) {
      if (graph.hasEdge(arc.from, arc.to)) continue;
      if (graph.size < maxEdges) graph.addEdge(arc.from, arc.to, { arc });
      else edgesLeftOut++;
    }
    if (edgesLeftOut > 0) break;
  }
  const filesLeftOut = linked.length - graph.order;
  return { graph, filesLeftOut, isCut: edgesLeftOut > 0 || filesLeftOut > 0 };
}

/** Groups of files that use each other more than the rest. */
export function communitiesOf(graph: ProductGraph): string[][] {
  const plain = new UndirectedGraph();
  graph.forEachEdge((_edge, _arc, from, to) => void plain.mergeEdge(from, to));
  const groups = new Map<number, string[]>();
  for (const [path, id] of Object.entries(louvain(plain, { randomWalk: false })))
    append(groups, id, path);
  return largestFirst(graph, [...groups.values()]);
}

/** Sorts the groups by size, and each group's members by degree. */
export function largestFirst(graph: ProductGraph, groups: string[][]): string[][] {
  return groups
    .map((members) =>
      members.sort((a, b) => graph.degree(b) - graph.degree(a) || compareText(a, b)),
    )
    .sort((a, b) => b.length - a.length || compareText(a[0] ?? "", b[0] ?? ""));
}
