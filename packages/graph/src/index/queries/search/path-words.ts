import { baseName, folderOf } from "../../../resolve/paths.js";
import type { View } from "../view.js";
import { stemReader } from "./stems.js";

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
      [baseName(folder), /^(index|mod|__init__|main|lib)\b/.test(name) ? 1 : FOLDER_WEIGHT],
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
