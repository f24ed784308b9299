import { isProductCode } from "../file-graph.js";
import { type ImpactHit, isTestNode, pathOf, reachOf, toImpactHit } from "../reach.js";
import type { View } from "../view.js";
import type { Reached } from "../walk.js";
import { changedTargets } from "./changed-targets.js";
import type { Changes } from "./changes.js";
import type { Removals } from "./removed.js";

export interface DiffInput {
  base?: string;
  depth?: number;
  /** For each list of hits. */
  limit?: number;
  maxFiles?: number;
  maxTargets?: number;
}

type Limits = ReturnType<typeof limitsOf>;

export function limitsOf({ depth = 2, limit = 20, maxFiles = 50, maxTargets = 20 }: DiffInput) {
  return { depth, limit, maxFiles, maxTargets };
}

const MAX_RANGES = 20;

const LISTS = ["callers", "dependencies", "affectedTests", "documents", "fileFallback"] as const;

type List = (typeof LISTS)[number];

/** What the work that differs from a commit can affect. */
export function diff(
  view: View,
  changes: Changes,
  removals: Removals,
  input: Limits,
  pending: ReadonlySet<string>,
) {
  const { depth, limit, maxFiles, maxTargets } = input;
  const shown = changes.files
    .toSorted((a, b) => Number(isProductCode(b.path)) - Number(isProductCode(a.path)))
    .slice(0, maxFiles);
  const read = shown.map((file) => ({
    path: file.path,
    ...changedTargets(view, file, pending.has(file.path)),
  }));
  const gaps = read.flatMap(({ path, gaps: reasons }) =>
    reasons.map((reason) => ({ path, reason })),
  );
  const allTargets = read.flatMap((each) => each.targets);
  const targets = allTargets.slice(0, maxTargets);

  const found = new Map(
    LISTS.map((list) => [list, new Map<string, { reached: Reached; causedBy: number[] }>()]),
  );
  const limited = new Set(allTargets.slice(maxTargets).map(({ path }) => path));
  for (const [index, target] of targets.entries()) {
    const reach = reachOf(view, target, depth);
    if (reach.truncated) limited.add(target.path);
    const callers = reach.callers.filter((each) => !isTestNode(each));
    const lists: Record<List, Reached[]> = {
      callers: target.symbol ? callers : [],
      dependencies: reach.callees,
      affectedTests: reach.tests,
      documents: reach.documents,
      fileFallback: target.symbol ? reach.importers : callers,
    };
    for (const [list, hits] of found) {
      for (const reached of lists[list]) {
        const key = list === "affectedTests" ? pathOf(reached) : reached.node;
        const known = hits.get(key);
        hits.set(key, {
          reached: known && known.reached.hops <= reached.hops ? known.reached : reached,
          causedBy: [...(known?.causedBy ?? []), index],
        });
      }
    }
  }
  for (const path of limited) gaps.push({ path, reason: "impact-limit" });

  const omitted: Record<string, number> = {
    files: changes.files.length - shown.length,
    targets: allTargets.length - targets.length,
    removed: removals.omitted,
    formerCallers: Math.max(0, removals.formerCallers.length - limit),
  };
  const lists = {} as Record<List, (ImpactHit & { causedBy: number[] })[]>;
  for (const [list, hits] of found) {
    const sorted = [...hits.values()].sort((a, b) => a.reached.hops - b.reached.hops);
    lists[list] = sorted
      .slice(0, limit)
      .map(({ reached, causedBy }) => ({ ...toImpactHit(reached), causedBy }));
    omitted[list] = hits.size - lists[list].length;
  }
  const files = shown.map((file) => ({
    ...file,
    ranges: file.ranges.slice(0, MAX_RANGES),
    omittedRanges: Math.max(0, file.ranges.length - MAX_RANGES),
  }));
  return {
    base: changes.base,
    baseSha: changes.baseSha,
    comparison: "worktree" as const,
    depth,
    files,
    targets,
    ...lists,
    removed: removals.removed,
    formerCallers: removals.formerCallers.slice(0, limit),
    gaps,
    omitted,
    truncated:
      limited.size > 0 ||
      removals.isCut ||
      Object.values(omitted).some(Boolean) ||
      files.some(({ omittedRanges }) => omittedRanges > 0),
    note: "From the code as it is now, by static links; removed code has its direct users at the base. The gaps say where that falls short.",
  };
}
