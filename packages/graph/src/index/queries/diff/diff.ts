import { isProductCode } from "../file-graph.js";
import { findUses, holdsNone, withCode } from "../impact/find-uses.js";
import { isTestNode, pathOf, reachOf, toImpactHit } from "../reach.js";
import type { View } from "../view.js";
import type { Reached } from "../walk.js";
import { type Changes, changedTargets } from "./changes.js";
import type { Removals } from "./removed.js";

export interface DiffInput {
  base?: string;
  depth?: number;
  /** For each list of hits. */
  limit?: number;
  maxFiles?: number;
  maxTargets?: number;
  /** Whether to give `uses`, the lines of product code that use a changed symbol, and `indirectCallers`. */
  withUses?: boolean;
}

type Limits = ReturnType<typeof limitsOf>;

export function limitsOf({
  depth = 2,
  limit = 20,
  maxFiles = 50,
  maxTargets = 20,
  withUses,
}: DiffInput) {
  return { depth, limit, maxFiles, maxTargets, withUses };
}

const MAX_RANGES = 20;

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
  const read = shown.map((file) => changedTargets(view, file, pending.has(file.path)));
  const gaps = read.flatMap((each) => each.gaps);
  const allTargets = read.flatMap((each) => each.targets);
  const targets = allTargets.slice(0, maxTargets);

  const reaches = targets.map((target) => ({ target, ...reachOf(view, target, depth) }));
  const cut = [
    ...allTargets.slice(maxTargets),
    ...reaches.flatMap((each) => (each.truncated ? each.target : [])),
  ];
  for (const path of new Set(cut.map(({ path }) => path)))
    gaps.push({ path, reason: "impact-limit" });

  const omitted: Record<string, number> = {
    files: changes.files.length - shown.length,
    targets: allTargets.length - targets.length,
    removed: removals.omitted,
    formerCallers: Math.max(0, removals.formerCallers.length - limit),
  };
  /** One list over all targets, with each hit once, by its shortest chain. It fills in `omitted`. */
  function merged(name: string, listOf: (reach: (typeof reaches)[number]) => Reached[]) {
    const hits = new Map<string, { reached: Reached; causedBy: number[] }>();
    for (const [index, reach] of reaches.entries()) {
      for (const reached of listOf(reach)) {
        const key = name === "affectedTests" ? pathOf(reached) : reached.node;
        const hit = hits.get(key) ?? { reached, causedBy: [] };
        if (reached.hops < hit.reached.hops) hit.reached = reached;
        hit.causedBy.push(index);
        hits.set(key, hit);
      }
    }
    omitted[name] = Math.max(0, hits.size - limit);
    return [...hits.values()]
      .sort((a, b) => a.reached.hops - b.reached.hops)
      .slice(0, limit)
      .map(({ reached, causedBy }) => ({ ...toImpactHit(reached), causedBy }));
  }
  const withoutTests = (all: Reached[]) => all.filter((each) => !isTestNode(each));
  const lists = {
    callers: merged("callers", ({ target, callers }) =>
      target.symbol ? withoutTests(callers) : [],
    ),
    dependencies: merged("dependencies", ({ callees }) => callees),
    affectedTests: merged("affectedTests", ({ tests }) => tests),
    documents: merged("documents", ({ documents }) => documents),
    fileFallback: merged("fileFallback", ({ target, importers, callers }) =>
      target.symbol ? importers : withoutTests(callers),
    ),
  };
  const symbols = targets.map((target) => (input.withUses && target.symbol ? target : undefined));
  const uses = findUses(view, symbols).filter(({ isTest }) => !isTest);
  if (input.withUses) omitted.uses = Math.max(0, uses.length - limit);
  const isIndirect = holdsNone(uses);
  const more = input.withUses && {
    uses: withCode(view, uses.slice(0, limit)),
    indirectCallers: merged("indirectCallers", ({ target, callers }) =>
      target.symbol ? withoutTests(callers).filter(isIndirect) : [],
    ),
  };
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
    ...more,
    ...lists,
    removed: removals.removed,
    formerCallers: removals.formerCallers.slice(0, limit),
    gaps,
    omitted,
    truncated:
      cut.length > 0 ||
      removals.isCut ||
      Object.values(omitted).some(Boolean) ||
      files.some(({ omittedRanges }) => omittedRanges > 0),
    note: "From the code as it is now, by static links; removed code has its direct users at the base. The gaps say where that falls short.",
  };
}
