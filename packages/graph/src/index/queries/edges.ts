import { CONFIDENCE, type Link, type Via } from "../../resolve/links.js";
import type { Arc, EdgeType } from "./file-graph.js";
import type { View } from "./view.js";

export interface Edge {
  fromPath: string;
  toPath: string;
  edgeType: EdgeType;
  confidence: number;
  /** Whether the chain follows it from `toPath` to `fromPath`. */
  reversed: boolean;
  method: "ast" | "path-heuristic" | "explicit-reference";
  via: Via;
  resolution: Record<"from" | "to", "symbol" | "file">;
  source?: { path: string; startLine: number; endLine: number };
  fromSymbol?: string;
  toSymbol?: string;
  fromSymbolId?: string;
  toSymbolId?: string;
}

export interface Neighbour {
  path: string;
  edgeType: EdgeType;
  hops: number;
  confidence: number;
  chain: Edge[];
  symbol?: string;
  symbolId?: string;
}

export type Hit = Neighbour & { handle: string };

export const symbolId = (path: string, symbol: string) => `${path}#${symbol}`;

export const toHit = (neighbour: Neighbour): Hit => ({
  handle: `rel:${neighbour.path}`,
  ...neighbour,
});

/** The edge for the uses that a link stands for. Its source is the first of them. */
export function linkEdge(
  fromPath: string,
  link: Omit<Link, "type"> & { type: EdgeType },
  reversed: boolean,
): Edge {
  const { from, path: toPath, symbol, via } = link;
  const [line] = link.lines;
  return {
    fromPath,
    toPath,
    edgeType: link.type,
    confidence: CONFIDENCE[via],
    reversed,
    method: via === "file-name" ? "path-heuristic" : via === "link" ? "explicit-reference" : "ast",
    via,
    resolution: { from: from ? "symbol" : "file", to: symbol ? "symbol" : "file" },
    ...(line && { source: { path: fromPath, startLine: line, endLine: line } }),
    ...(from && { fromSymbol: from, fromSymbolId: symbolId(fromPath, from) }),
    ...(symbol && { toSymbol: symbol, toSymbolId: symbolId(toPath, symbol) }),
  };
}

/** The edge between two files, with one of the uses behind it as its source. */
export function arcEdge(view: View, { from, to, type, via }: Arc, reversed: boolean): Edge {
  const links = view.links(from).filter((link) => link.path === to && link.via === via);
  const example =
    links.find((link) => link.type === (type === "tests" ? "calls" : type)) ?? links[0];
  return linkEdge(from, { path: to, type, via, lines: example?.lines ?? [] }, reversed);
}

export function neighbourOf(chain: Edge[]): Neighbour {
  const last = chain.at(-1) as Edge;
  const [path, symbol] = last.reversed
    ? [last.fromPath, last.fromSymbol]
    : [last.toPath, last.toSymbol];
  return {
    path,
    edgeType: last.reversed && last.edgeType === "imports" ? "imported_by" : last.edgeType,
    hops: chain.length,
    confidence: Math.min(...chain.map(({ confidence }) => confidence)),
    chain,
    ...(symbol && { symbol, symbolId: symbolId(path, symbol) }),
  };
}
