import { type Hit, linkEdge, type Neighbour, neighbourOf, toHit } from "./edges.js";
import { type Direction, EDGE_TYPES, type EdgeType, isProductCode } from "./file-graph.js";
import { fileSteps } from "./steps.js";
import type { View } from "./view.js";
import { chainOf, ranked, walk } from "./walk.js";

export interface RelatedInput {
  path: string;
  types?: EdgeType[];
  depth?: number;
  direction?: Direction;
  limit?: number;
}

const BETWEEN_FILES = EDGE_TYPES.filter(
  (type) => !["imported_by", "defines", "exports", "belongs_to"].includes(type),
);

export function neighboursOf(
  view: View,
  path: string,
  { types = [], depth = 2, direction = "both", limit = 30 }: Omit<RelatedInput, "path">,
) {
  const { reached, truncated } = walk(
    path,
    fileSteps(view, types.length > 0 ? types : BETWEEN_FILES, direction),
    { depth },
  );
  const found = ranked(reached, (node) => Number(isProductCode(node)));
  const own = ownSymbols(view, path, types);
  const neighbours = [
    ...own,
    ...found.slice(0, limit).map((each) => neighbourOf(chainOf(each))),
  ].slice(0, limit);
  const omitted = own.length + found.length - neighbours.length;
  return { neighbours, omitted, truncated: truncated || omitted > 0 };
}

/** The files around one file. */
export function related(
  view: View,
  input: RelatedInput,
): { results: Hit[]; truncated?: true; omitted?: number } {
  const { neighbours, truncated, omitted } = neighboursOf(view, view.require(input.path), input);
  return { results: neighbours.map(toHit), ...(truncated && { truncated, omitted }) };
}

function ownSymbols(view: View, path: string, types: EdgeType[]): Neighbour[] {
  const asked = (["exports", "defines", "belongs_to"] as const).filter((type) =>
    types.includes(type),
  );
  return (asked.length > 0 ? view.definitions(path) : []).flatMap(
    ({ qualified, exported, isLocal, startLine }) => {
      const type = asked.find((each) => each !== "exports" || exported);
      if (!type || isLocal) return [];
      const isUpward = type === "belongs_to";
      const link = {
        type,
        path,
        via: "scope" as const,
        lines: [startLine],
        [isUpward ? "from" : "symbol"]: qualified,
      };
      return neighbourOf([linkEdge(path, link, isUpward)]);
    },
  );
}
