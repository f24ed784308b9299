import type { Use } from "../facts/facts.js";
import type { Link } from "./links.js";
import { folderOf, foldersAbove, joinPath } from "./paths.js";
import type { Project } from "./project.js";

/** Where a document's paths lead: from its own folder, or else from the root. */
export function documentLinks(project: Project, from: string, uses: readonly Use[]): Link[] {
  const links = new Map<string, Link>();
  for (const [, , [target = ""], lines] of uses) {
    // Documentation sites link from their own top folder, and leave out the extension.
    const starts = target.startsWith("/") ? foldersAbove(from).reverse() : [folderOf(from), ""];
    const path = starts
      .map((start) => joinPath(start, target))
      .flatMap((base) => [
        base,
        `${base}.md`,
        joinPath(base, "README.md"),
        joinPath(base, "index.md"),
      ])
      .find((candidate) => project.has(candidate));
    if (!path || path === from) continue;
    const earlier = links.get(path)?.lines ?? [];
    links.set(path, {
      type: "documents",
      path,
      via: "link",
      lines: [...new Set([...earlier, ...lines])].sort((a, b) => a - b),
    });
  }
  return [...links.values()];
}
