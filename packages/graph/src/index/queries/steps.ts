import { type Definition, isCallable, scopeOf } from "../../facts/facts.js";
import { languageOf } from "../../languages/languages.js";
import { CONFIDENCE, type Link } from "../../resolve/links.js";
import { arcEdge, type Edge, linkEdge } from "./edges.js";
import { type Direction, type EdgeType, isGuess } from "./file-graph.js";
import type { View } from "./view.js";
import type { Step } from "./walk.js";

/** Of several arcs to one file, the first in this order names the relation. */
const ARC_ORDER: EdgeType[] = ["tests", "imports", "inherits", "calls", "references", "documents"];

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
      .sort((a, b) => ARC_ORDER.indexOf(a.type) - ARC_ORDER.indexOf(b.type))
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

/** A symbol, or with no `symbol` the top level of a file. No path holds a NUL. */
export const nodeOf = (path: string, symbol = "") => `${path}\0${symbol}`;
export const partsOf = (node: string) => node.split("\0") as [path: string, symbol: string];

const isWithin = (name: string | undefined, outer: string) =>
  name === outer || Boolean(name?.startsWith(`${outer}.`));

const LINK_ORDER: EdgeType[] = ["calls", "inherits", "references", "imports"];

/** The steps between symbols. A symbol stands for its members too, and a local one for the definition around it. */
export function symbolSteps(
  view: View,
  types: readonly EdgeType[],
  direction: Direction,
): (node: string, hops: number) => Step[] {
  const indexes = new Map<string, Map<string, Definition>>();
  function definitionOf(path: string, symbol: string): Definition | undefined {
    if (!indexes.has(path)) {
      const lastFirst = view.definitions(path).toReversed();
      indexes.set(path, new Map(lastFirst.map((each) => [each.qualified, each])));
    }
    return indexes.get(path)?.get(symbol);
  }

  function nonLocalNode(path: string, symbol = ""): string {
    let name = symbol;
    while (definitionOf(path, name)?.isLocal && name.includes("."))
      name = name.slice(0, name.lastIndexOf("."));
    return nodeOf(path, name);
  }

  const isWanted = (link: Link) => link.symbol !== undefined && types.includes(link.type);
  const inOrder = (a: Link, b: Link) => LINK_ORDER.indexOf(a.type) - LINK_ORDER.indexOf(b.type);
  const toStep = (to: string, link: Link, edge: () => Edge): Step => ({
    to,
    confidence: CONFIDENCE[link.via],
    isEnd: isGuess(link),
    edges: () => [edge()],
  });

  function leaving(path: string, symbol: string): Step[] {
    const links = view
      .links(path)
      .filter(
        (link) =>
          isWanted(link) &&
          isWithin(link.from, symbol) &&
          !(link.path === path && isWithin(link.symbol, symbol)),
      );
    return links
      .sort(inOrder)
      .map((link) =>
        toStep(nodeOf(link.path, link.symbol), link, () => linkEdge(path, link, false)),
      );
  }

  function arriving(path: string, symbol: string): Step[] {
    const built = classBuiltBy(path, definitionOf(path, symbol));
    const isUse = (link: Link) =>
      link.path === path &&
      isWanted(link) &&
      (isWithin(link.symbol, symbol) || (link.type === "calls" && link.symbol === built));
    const users = new Set([path, ...view.graph.in(path).map(({ from }) => from)]);
    return [...users].flatMap((user) =>
      view
        .links(user)
        .filter((link) => isUse(link) && !(user === path && isWithin(link.from, symbol)))
        .sort(inOrder)
        .map((link) =>
          toStep(nonLocalNode(user, link.from), link, () => linkEdge(user, link, true)),
        ),
    );
  }

  /** A call of the method that this one overrides may run this one. */
  function arrivingByDispatch(path: string, symbol: string): Step[] {
    if (!isCallable(definitionOf(path, symbol)?.kind ?? "")) return [];
    const overrides = view
      .links(path)
      .filter((link) => link.type === "inherits" && link.from === symbol);
    return overrides.flatMap((override) =>
      arriving(override.path, override.symbol ?? "").flatMap((step) => {
        const [edge] = step.edges();
        if (edge?.edgeType !== "calls") return [];
        const edges = () => [linkEdge(path, { ...override, via: "override" }, false), edge];
        return { ...step, confidence: Math.min(step.confidence, CONFIDENCE.override), edges };
      }),
    );
  }

  return (node, hops) => {
    const [path, symbol] = partsOf(node);
    if (!symbol) return [];
    return [
      ...(direction === "in" ? [] : leaving(path, symbol)),
      ...(direction === "out" ? [] : arriving(path, symbol)),
      ...(direction === "in" && hops === 0 ? arrivingByDispatch(path, symbol) : []),
    ];
  };
}

/** The class whose constructor this is, since a construction links to the class. */
export function classBuiltBy(path: string, definition: Definition | undefined): string | undefined {
  const scope = definition && scopeOf(definition);
  const name = languageOf(path)?.language.rules.constructorName;
  return definition?.name === (name === true ? scope?.split(".").at(-1) : name) ? scope : undefined;
}
