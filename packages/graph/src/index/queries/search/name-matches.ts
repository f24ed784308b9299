import { ENTRY_FILE } from "../../../languages/languages.js";
import { baseName, folderOf } from "../../../resolve/paths.js";
import { isProductCode } from "../file-graph.js";
import type { View } from "../view.js";
import { type Query, stemReader } from "./query.js";

const MAX_DEFINING = 40;

/** The definitions whose name is in the query. `share` is how surely they are what it asks for. */
export function namedDefinitions(
  view: View,
  { identifiers, wordCount }: Query,
  accepts: (path: string) => boolean,
) {
  const joined =
    identifiers.length > 1 && identifiers.length <= 4
      ? [identifiers.join(""), identifiers.join("_")]
      : [];
  return [...joined, ...identifiers]
    .flatMap((name) => {
      const isWholeQuery = joined.includes(name) || identifiers.length === 1;
      const looksLikeCode = /[a-z][A-Z]|[^_]_[^_]/.test(name);
      const paths =
        isWholeQuery || looksLikeCode || wordCount <= 3 ? view.defining(name).filter(accepts) : [];
      const likeliest = paths
        .sort((a, b) => Number(isProductCode(b)) - Number(isProductCode(a)))
        .slice(0, MAX_DEFINING);
      return likeliest.flatMap((path) => {
        const all = view
          .definitions(path)
          .filter((each) => each.name.toLowerCase() === name.toLowerCase());
        return all.slice(0, 3).map((definition) => {
          const isExact = definition.name === name;
          const isMinor =
            definition.isLocal || definition.isDeclaration || definition.kind === "field";
          const isInScope =
            identifiers.length === 2 && definition.qualified.endsWith(identifiers.join("."));
          const confidence =
            isWholeQuery || isInScope ? 1 : (looksLikeCode ? 0.5 : 0.1) / Math.sqrt(paths.length);
          return {
            path,
            definition,
            isExact,
            share: confidence * (isExact ? 1 : 0.7) * (isMinor ? 0.4 : 1),
          };
        });
      });
    })
    .sort((a, b) => b.share - a.share);
}

/** A folder's name says less about a file than its own, and less again further up. */
const FOLDER_WEIGHT = 0.6;
const UPPER_FOLDER_WEIGHT = 0.35;

/** For each term, the files whose path has it, and how much that says. */
function pathIndexOf(view: View): Map<string, Map<string, number>> {
  const stemsOf = stemReader();
  const index = new Map<string, Map<string, number>>();
  for (const [path, { blob }] of view.files) {
    if (!blob) continue;
    const name = baseName(path)
      .replace(/(?<=.)\.\w+$/, "")
      .replaceAll("-", "_");
    const folder = folderOf(path).replaceAll("-", "_");
    const parts = [
      [folder, UPPER_FOLDER_WEIGHT],
      [baseName(folder), ENTRY_FILE.test(name) ? 1 : FOLDER_WEIGHT],
      [name, 1],
    ] as const;
    for (const [text, weight] of parts) {
      for (const term of stemsOf(text))
        index.set(term, (index.get(term) ?? new Map()).set(path, weight));
    }
  }
  return index;
}

/** How well each file's path fits the terms, where a rare term counts for more. 1 is a file named by a term of its own. */
export function matchPaths(view: View, terms: string[]): Map<string, number> {
  const index = view.derive(pathIndexOf);
  const scores = new Map<string, number>();
  for (const term of terms) {
    const paths = index.get(term) ?? new Map<string, number>();
    const rarity = Math.log(1 + view.files.size / paths.size) / Math.log(1 + view.files.size);
    for (const [path, weight] of paths) scores.set(path, (scores.get(path) ?? 0) + weight * rarity);
  }
  return scores;
}
