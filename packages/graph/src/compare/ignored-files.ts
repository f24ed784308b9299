import ignore from "ignore";
import { foldersAbove, joinPath } from "../resolve/paths.js";
import type { Pass } from "./pass.js";

/** Whether a change puts a path on git's ignore list. It is then still on disk, or is built. A folder ends in a slash. */
export function isNowIgnored(pass: Pass, path: string): boolean {
  return foldersAbove(path.replace(/\/$/, "")).some((folder) => {
    const list = joinPath(folder, ".gitignore");
    const { text } = pass.isChanged(list) ? pass.read("new", list) : {};
    if (!text || !path) return false;
    const rules = pass.keep(`rules ${list}`, () => ignore({ allowRelativePaths: true }).add(text));
    return rules.ignores(folder ? path.slice(folder.length + 1) : path);
  });
}
