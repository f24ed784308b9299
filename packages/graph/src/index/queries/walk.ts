import { compareText } from "@codelens/findings/lists";
import type { Edge } from "./edges.js";

export interface Step {
  to: string;
  confidence: number;
  /** Made on demand, since few of the steps that are tried are shown. */
  edges(): Edge[];
  /** Set where nothing is to be followed from `to`. */
  isEnd?: boolean;
}

export interface Reached {
  node: string;
  hops: number;
  confidence: number;
  step?: Step;
  previous?: Reached;
}

export interface Limits {
  depth: number;
  maxNodes?: number;
  maxEdges?: number;
}

const DEFAULT_MAX_NODES = 5000;
const DEFAULT_MAX_EDGES = 100_000;

/** Breadth first, so each chain is the shortest; of those, the surest. It ends early at `goal`. */
export function walk(
  start: string,
  stepsFrom: (node: string, hops: number) => Iterable<Step>,
  limits: Limits,
  goal?: string,
) {
  const { depth, maxNodes = DEFAULT_MAX_NODES, maxEdges = DEFAULT_MAX_EDGES } = limits;
  const origin: Reached = { node: start, hops: 0, confidence: 1 };
  const reached = new Map([[start, origin]]);
  let [frontier, edges, truncated] = [[start], 0, false];
  for (let hops = 1; hops <= depth; hops++) {
    if (frontier.length === 0 || truncated || (goal && reached.has(goal))) break;
    const next: string[] = [];
    for (const node of frontier) {
      const previous = reached.get(node) as Reached;
      if (previous.step?.isEnd || edges > maxEdges) continue;
      for (const step of stepsFrom(node, previous.hops)) {
        const known = reached.get(step.to);
        if (++edges > maxEdges || (!known && reached.size >= maxNodes)) {
          truncated = true;
          continue;
        }
        const confidence = Math.min(previous.confidence, step.confidence);
        if (!known) next.push(step.to);
        if (!known || (known.hops === hops && confidence > known.confidence)) {
          reached.set(step.to, { node: step.to, hops, confidence, step, previous });
        }
      }
    }
    frontier = next;
  }
  return { reached, truncated, isExhausted: frontier.length === 0 };
}

export function chainOf({ step, previous }: Reached): Edge[] {
  return step && previous ? [...chainOf(previous), ...step.edges()] : [];
}

/** What a walk found, less its start: the nearest and surest first. */
export function ranked(
  reached: Map<string, Reached>,
  weight: (node: string) => number = () => 0,
): Reached[] {
  return [...reached.values()]
    .filter(({ hops }) => hops > 0)
    .sort(
      (a, b) =>
        a.hops - b.hops ||
        Number(a.confidence < 0.8) - Number(b.confidence < 0.8) ||
        weight(b.node) - weight(a.node) ||
        compareText(a.node, b.node),
    );
}
