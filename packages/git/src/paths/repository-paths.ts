import { isAbsolute, relative, sep } from "node:path";

const MAX_LISTED = 5;

/** Whether `path` is relative, POSIX and unable to name anything outside a root or in `.git`. */
export function isRepositoryPath(path: string): boolean {
  if (isAbsolute(path) || path.includes("\0")) return false;
  if (sep === "\\" && /[\\:]/.test(path)) return false;
  return path.split("/").every((part) => !/^(\.{0,2}|\.git)$/i.test(part));
}

/** The POSIX path of `location` from `root`, which is itself `""`, or `undefined` if it lies outside. */
export function pathBelow(root: string, location: string): string | undefined {
  const path = relative(root, location).split(sep).join("/");
  return path === ".." || path.startsWith("../") || isAbsolute(path) ? undefined : path;
}

/** The folders above `path`, outermost first, each ready to prefix a name: `["", "a/", "a/b/"]`. */
export function ancestorFolders(path: string): string[] {
  const folders = [""];
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1))
    folders.push(path.slice(0, slash + 1));
  return folders;
}

export const pathsOf = (files: readonly { path: string }[]) => files.map(({ path }) => path);

/** Such as "a, b and c". A long list is cut short, and says by how many. */
export function listPaths(paths: readonly string[]): string {
  const rest = paths.length - MAX_LISTED;
  const items = rest > 1 ? [...paths.slice(0, MAX_LISTED), `${rest} more`] : paths;
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join();
}
