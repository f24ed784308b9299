import type { Edge } from "./edges.js";
import { type Direction, type EdgeType, STRUCTURAL_TYPES } from "./file-graph.js";
import { fileSteps, nodeOf, symbolSteps } from "./steps.js";
import { findTargets, MAX_CANDIDATES, type Target, toCandidates } from "./targets.js";
import type { View } from "./view.js";
import { chainOf, walk } from "./walk.js";

export interface PathInput {
  from: string;
  to: string;
  direction?: Direction;
  types?: EdgeType[];
  depth?: number;
  maxNodes?: number;
  maxEdges?: number;
}

export interface Path {
  found: boolean;
  status: "found" | "unresolved" | "incompatible-targets" | "not-found-within-limits";
  from?: Target;
  to?: Target;
  candidates?: Record<"from" | "to", (Target & { id: string })[]>;
  chain: Edge[];
  confidence?: number;
  visited: number;
  depth: number;
  truncated: boolean;
  note: string;
}

/** The shortest chain between two files, or between two symbols. */
export function path(view: View, input: PathInput): Path {
  const { direction = "out", depth = 6, maxNodes = 1000, maxEdges = 5000 } = input;
  const [starts = [], ends = []] = [input.from, input.to].map((typed) => findTargets(view, typed));
  const none = { found: false, chain: [], visited: 0, depth, truncated: false };
  const [[from], [to]]: [Target[], Target[]] = [starts, ends];
  if (!from || !to || starts.length > 1 || ends.length > 1) {
    const faults = Object.entries({ from: starts, to: ends }).filter(([, all]) => all.length !== 1);
    const note = faults
      .map(([end, all]) =>
        all.length > 0
          ? `"${end}" fits ${all.length} symbols; give a candidate's id.`
          : `"${end}" is no indexed file or symbol.`,
      )
      .join(" ");
    const candidates = { from: toCandidates(starts), to: toCandidates(ends) };
    const truncated = Math.max(starts.length, ends.length) > MAX_CANDIDATES;
    return { ...none, status: "unresolved", candidates, truncated, note };
  }
  if (Boolean(from.symbol) !== Boolean(to.symbol)) {
    const note = "Give two files or two symbols.";
    return { ...none, status: "incompatible-targets", from, to, note };
  }

  const types = input.types?.length ? input.types : STRUCTURAL_TYPES;
  const keyOf = (target: Target) =>
    target.symbol ? nodeOf(target.path, target.symbol) : target.path;
  const steps = (from.symbol ? symbolSteps : fileSteps)(view, types, direction);
  const limits = { depth, maxNodes, maxEdges };
  const { reached, truncated, isExhausted } = walk(keyOf(from), steps, limits, keyOf(to));
  const goal = reached.get(keyOf(to));
  const rest = { from, to, visited: reached.size, depth };
  if (goal) {
    return {
      found: true,
      status: "found",
      ...rest,
      chain: chainOf(goal),
      confidence: goal.confidence,
      truncated,
      note: "A chain of static links, which need not run.",
    };
  }
  const isCut = truncated || !isExhausted;
  const note = isCut
    ? "A limit ended the search. Raise depth, maxNodes or maxEdges."
    : `No static link leads there${direction === "both" ? "" : " in this direction"}. A dynamic call still may.`;
  return { ...none, status: "not-found-within-limits", ...rest, truncated: isCut, note };
}
