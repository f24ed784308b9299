import { DirectedGraph, UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import { type Arc, isGuess, isProductCode, isStructural } from "./file-graph.js";
import type { View } from "./view.js";
import { byText } from "./walk.js";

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
    all.map((path) => [
      path,
      [...files.neighbours(path, "in"), ...files.neighbours(path, "out")].filter(isProductCode)
        .length,
    ]),
  );
  const linked = all
    .filter((path) => degrees.get(path))
    .sort((a, b) => (degrees.get(b) ?? 0) - (degrees.get(a) ?? 0) || byText(a, b));
  const graph: ProductGraph = new DirectedGraph();
  let edgesLeftOut = 0;
  // A file comes in with all its edges to those before it, so what is kept is whole.
  for (const path of linked.slice(0, maxNodes)) {
    graph.addNode(path);
    const arcs = [...files.out(path), ...files.in(path)].filter(
      (arc) =>
        isStructural(arc.type) && !isGuess(arc) && graph.hasNode(arc.from) && graph.hasNode(arc.to),
    );
    for (const arc of arcs.sort(
      (a, b) => Number(b.type === "imports") - Number(a.type === "imports"),
    )) {
      if (graph.hasEdge(arc.from, arc.to)) continue;
      if (graph.size < maxEdges) graph.addEdge(arc.from, arc.to, { arc });
      else edgesLeftOut++;
    }
    if (edgesLeftOut > 0) break;
  }
  return {
    graph,
    filesLeftOut: linked.length - graph.order,
    isCut: edgesLeftOut > 0 || linked.length > graph.order,
  };
}

/** Groups of files that use each other more than the rest, the largest first and each by its members' degree. */
export function communitiesOf(graph: ProductGraph): string[][] {
  const plain = new UndirectedGraph();
  graph.forEachEdge((_edge, _arc, from, to) => void plain.mergeEdge(from, to));
  const groups = new Map<number, string[]>();
  for (const [path, id] of Object.entries(louvain(plain, { randomWalk: false }))) {
    groups.set(id, groups.get(id) ?? []);
    groups.get(id)?.push(path);
  }
  return [...groups.values()]
    .map((members) => members.sort((a, b) => graph.degree(b) - graph.degree(a) || byText(a, b)))
    .sort((a, b) => b.length - a.length || byText(a[0] ?? "", b[0] ?? ""));
}
