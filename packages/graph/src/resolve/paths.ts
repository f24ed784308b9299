import { posix } from "node:path";

/** `""` for a file at the root. */
export const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** The root is `""`. A path that leaves it starts with `..`, and so names no file. */
export function joinPath(...parts: string[]): string {
  const plain = parts[0] === "" ? parts.slice(1).join("/") : parts.join("/");
  // Most paths are clean already, and normalising is slow.
  if (!/(?:^|\/)\.{0,2}(?:\/|$)/.test(plain)) return plain;
  const path = posix.join(".", plain).replace(/\/$/, "");
  return path === "." ? "" : path;
}

/** The folders above a file, nearest first, down to the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder; folders.push(folder)) folder = folderOf(folder);
  return folders;
}

/** Those of `candidates` that share the most folders with `from`. */
export function nearest<T>(from: string, candidates: T[], pathOf: (each: T) => string = String) {
  for (const folder of foldersAbove(from)) {
    const below = candidates.filter((each) => !folder || pathOf(each).startsWith(`${folder}/`));
    if (below.length > 0) return below;
  }
  return [];
}

/** The specifier for a moved module: if `@/a/b` meant `src/a/b`, then `@/c` means `src/c`. */
export function byAnalogy(specifier: string, was: string, target: string, separator = "/") {
  const [parts, root] = [specifier.split(separator), was.split("/")];
  while (parts.length > 0 && parts.at(-1) === root.at(-1)) {
    parts.pop();
    root.pop();
  }
  const prefix = root.map((folder) => `${folder}/`).join("");
  if (prefix === `${was}/` || !`${target}/`.startsWith(prefix)) return [];
  return [[...parts, ...target.split("/").slice(root.length)].join(separator)];
}
