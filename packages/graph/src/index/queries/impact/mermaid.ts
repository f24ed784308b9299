import { mermaidLabel as label } from "@codelens/findings";
import { baseName, folderOf } from "../../../resolve/paths.js";
import { isTestCode } from "../file-graph.js";
import type { Impact } from "./impact.js";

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
