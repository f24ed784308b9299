import ignore from "ignore";
import { foldersAbove, joinPath } from "../resolve/paths.js";
import type { Snapshot } from "../resolve/snapshot.js";
import type { Pass } from "./pass.js";

/** The `.gitignore` files that may apply to a path. A folder's path ends in a slash. */
export const ignoreListsOf = (path: string) =>
  foldersAbove(path.replace(/\/$/, "")).map((folder) => joinPath(folder, ".gitignore"));

export function isIgnored(side: Snapshot, path: string, lists = ignoreListsOf(path)): boolean {
  return lists.some((list) => {
    const [text, inside] = [side.text(list), path.slice(list.lastIndexOf("/") + 1)];
    const read = () => ignore({ allowRelativePaths: true }).add(text);
    return text && inside && side.project.remember(`ignores ${list}`, read)?.ignores(inside);
  });
}

/** Whether a list that the change edits ignores a path. It is then still on disk, or is built. */
export function isNowIgnored(pass: Pass, path: string): boolean {
  const edited = ignoreListsOf(path).filter((list) => pass.isChanged(list));
  return edited.length > 0 && isIgnored(pass.now, path, edited);
}
