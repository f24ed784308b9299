import { mermaidLabel as label } from "@codelens/findings";
import { baseName, folderOf } from "../../resolve/paths.js";
import { isTestCode } from "./file-graph.js";
import type { Impact } from "./impact.js";
import type { overview } from "./overview.js";

const MAX_NODES_PER_SIDE = 10;

/** Callers on the left and callees on the right. A dotted line is less than sure. */
export function impactToMermaid({ target, callers, callees, affectedTests }: Impact): string {
  const lines = ["flowchart LR"];
  const ids = new Map<string, string>();
  function node(path: string, symbol?: string): string {
    const key = `${path}#${symbol}`;
    if (!ids.has(key)) {
      ids.set(key, `n${ids.size}`);
      const place = [baseName(folderOf(path)), baseName(path)].filter(Boolean).join("/");
      lines.push(`  ${ids.get(key)}[${symbol ? label(symbol, place) : label(place)}]`);
    }
    return ids.get(key) as string;
  }
  if (!target) return `${lines[0]}\n  none[${label("No single target")}]\n`;

  const centre = node(target.path, target.symbol);
  const arrows = new Set<string>();
  const sides = [
    callers.filter(({ path }) => !isTestCode(path)),
    affectedTests,
    callees.filter(({ hops }) => hops === 1),
  ];
  for (const [side, hits] of sides.entries()) {
    const most = side === 1 ? MAX_NODES_PER_SIDE / 2 : MAX_NODES_PER_SIDE;
    for (const { chain } of hits.slice(0, most)) {
      let previous = centre;
      for (const { reversed, fromPath, fromSymbol, toPath, toSymbol, confidence } of chain) {
        const next = reversed ? node(fromPath, fromSymbol) : node(toPath, toSymbol);
        const arrow = confidence >= 0.8 ? "-->" : "-.->";
        arrows.add(reversed ? `  ${next} ${arrow} ${previous}` : `  ${previous} ${arrow} ${next}`);
        previous = next;
      }
      if (side === 1) arrows.add(`  style ${previous} stroke-dasharray:4`);
    }
    if (hits.length <= most) continue;
    const more = `more${side}([${label(`more ${["callers", "tests", "callees"][side]}`)}])`;
    arrows.add(side === 2 ? `  ${centre} -.- ${more}` : `  ${more} -.- ${centre}`);
  }
  return `${[...lines, ...arrows, `  style ${centre} stroke-width:4px`].join("\n")}\n`;
}

const NAMED_MEMBERS = 3;

/** A box for each group of files, and an arrow with the number of links between two groups. */
export function overviewToMermaid({ communities, bridges }: ReturnType<typeof overview>): string {
  const boxes = communities.map(({ id, size, members }) => {
    const paths = members.slice(0, NAMED_MEMBERS).map(({ path }) => path);
    const folder = folderOf(paths[0] ?? "");
    const names = paths.map((path) =>
      folder && path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path,
    );
    return `  c${id}[${label(`${folder || "."}, ${size} files`, ...names)}]`;
  });
  const shown = new Set(communities.map(({ id }) => id));
  const arrows = bridges
    .filter(({ fromCommunity, toCommunity }) => shown.has(fromCommunity) && shown.has(toCommunity))
    .map(
      ({ fromCommunity, toCommunity, edgeCount }) =>
        `  c${fromCommunity} -->|${edgeCount}| c${toCommunity}`,
    );
  return `${["flowchart LR", ...(boxes.length > 0 ? boxes : [`  none[${label("No linked files")}]`]), ...arrows].join("\n")}\n`;
}
