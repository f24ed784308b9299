import { CONFIDENCE } from "../../resolve/links.js";
import { arcEdge } from "./edges.js";
import { type Direction, type EdgeType, isGuess } from "./file-graph.js";
import type { View } from "./view.js";
import type { Step } from "./walk.js";

/** Of several arcs to one file, the first in this order names the relation. */
const ORDER: EdgeType[] = ["tests", "imports", "inherits", "calls", "references", "documents"];

/** The steps from one file to others. Guesses are left out. */
export function fileSteps(
  view: View,
  types: readonly EdgeType[],
  direction: Direction,
): (path: string) => Step[] {
  const forward = new Set(direction === "in" ? [] : types);
  const backward = new Set(direction === "out" ? [] : types);
  // `imported_by` is `imports` seen from the other end.
  if (types.includes("imported_by")) backward.add("imports");
  return (path) => {
    const arcs = [
      ...view.graph.out(path).filter(({ type }) => forward.has(type)),
      ...view.graph.in(path).filter(({ type }) => backward.has(type)),
    ];
    return arcs
      .filter((arc) => !isGuess(arc))
      .sort((a, b) => ORDER.indexOf(a.type) - ORDER.indexOf(b.type))
      .map((arc) => {
        const reversed = arc.to === path;
        // A document that names two files does not relate them.
        const isEnd = arc.type === "documents" && reversed;
        return {
          to: reversed ? arc.from : arc.to,
          confidence: CONFIDENCE[arc.via],
          isEnd,
          edges: () => [arcEdge(view, arc, reversed)],
        };
      });
  };
}
