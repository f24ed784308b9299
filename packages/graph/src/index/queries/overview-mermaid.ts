import { mermaidLabel as label } from "@codelens/findings";
import { folderOf } from "../../resolve/paths.js";
import type { overview } from "./overview.js";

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
