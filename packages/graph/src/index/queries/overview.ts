import { compareText } from "@codelens/findings/lists";
import { stronglyConnectedComponents } from "graphology-components";
import { communitiesOf, largestFirst, productGraph, type SizeLimits } from "./communities.js";
import { arcEdge } from "./edges.js";
import type { Arc } from "./file-graph.js";
import type { View } from "./view.js";

export interface OverviewInput extends SizeLimits {
  limit?: number;
}

const MAX_MEMBERS = 10;
const MAX_CYCLE_MEMBERS = 20;

const membersOf = (paths: string[], most: number) => ({
  size: paths.length,
  members: paths.slice(0, most).map((path) => ({ path })),
  omittedMembers: Math.max(0, paths.length - most),
});

/** The shape of a project: its groups of files, the files that most others use, and its cycles. */
export function overview(view: View, { limit = 10, ...limits }: OverviewInput) {
  const { graph, filesLeftOut, isCut } = productGraph(view, limits);
  const groups = communitiesOf(graph);
  const groupOf = new Map(
    groups.flatMap((members, index) => members.map((path) => [path, index + 1])),
  );
  const inner = new Map<number | undefined, number>();
  // For each pair of groups, how many edges join them, and the one to the most used file.
  const crossings = new Map<string, { arc: Arc; from: number; to: number; edges: number }>();
  graph.forEachEdge((_edge, { arc }) => {
    const [from = 0, to = 0] = [groupOf.get(arc.from), groupOf.get(arc.to)];
    const known = crossings.get(`${from} ${to}`);
    const best = known && graph.inDegree(known.arc.to) >= graph.inDegree(arc.to) ? known.arc : arc;
    if (from === to) inner.set(from, (inner.get(from) ?? 0) + 1);
    else crossings.set(`${from} ${to}`, { arc: best, from, to, edges: (known?.edges ?? 0) + 1 });
  });

  const communities = groups.map((members, index) => {
    const own = inner.get(index + 1) ?? 0;
    const touching = members.reduce((sum, path) => sum + graph.degree(path), 0) - own;
    return {
      id: index + 1,
      ...membersOf(members, MAX_MEMBERS),
      cohesion: Math.round((100 * own) / touching) / 100,
    };
  });
  const hubs = graph
    .mapNodes((path) => ({
      path,
      inDegree: graph.inDegree(path),
      outDegree: graph.outDegree(path),
    }))
    .sort(
      (a, b) => b.inDegree + b.outDegree - a.inDegree - a.outDegree || compareText(a.path, b.path),
    );
  const heaviestFirst = [...crossings.values()].sort((a, b) => b.edges - a.edges);
  // Each group's strongest bridge comes first, so that none that is shown looks cut off.
  const strongest = communities
    .slice(0, limit)
    .flatMap(({ id }) => heaviestFirst.find(({ from, to }) => from === id || to === id) ?? []);
  const bridges = [...new Set([...strongest, ...heaviestFirst])];
  const components = stronglyConnectedComponents(graph).filter((members) => members.length > 1);
  const cycles = largestFirst(graph, components);

  const over = (list: unknown[]) => Math.max(0, list.length - limit);
  const omitted = {
    communities: over(communities),
    hubs: over(hubs),
    bridges: over(bridges),
    cycles: over(cycles),
    files: filesLeftOut,
  };
  return {
    counts: {
      scannedFiles: view.files.size,
      nodes: graph.order,
      edges: graph.size,
      communities: groups.length,
      cycles: cycles.length,
    },
    communities: communities.slice(0, limit),
    hubs: hubs.slice(0, limit),
    bridges: bridges.slice(0, limit).map(({ arc, from, to, edges }) => ({
      ...arcEdge(view, arc, false),
      fromCommunity: from,
      toCommunity: to,
      edgeCount: edges,
    })),
    cycles: cycles.slice(0, limit).map((members) => membersOf(members, MAX_CYCLE_MEMBERS)),
    omitted,
    inputTruncated: isCut,
    // The Louvain method has no limit on rounds: it ends only when no move helps.
    communitiesConverged: true,
    truncated: isCut || Object.values(omitted).some(Boolean),
    note: `Tests, guesses and files with no links are left out. A cycle may be of types alone.${isCut ? " Only the best-connected files were read; raise maxNodes and maxEdges for all." : ""}`,
  };
}
