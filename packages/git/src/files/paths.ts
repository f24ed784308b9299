import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Change, ChangedFile } from "../change.js";
import { InputError } from "../input-error.js";

/** Whether `path` is relative, POSIX and unable to name anything outside a root or in `.git`. */
export function isRepositoryPath(path: string): boolean {
  if (isAbsolute(path) || path.includes("\0")) return false;
  if (sep === "\\" && /[\\:]/.test(path)) return false;
  return path.split("/").every((part) => !/^(\.{0,2}|\.git)$/i.test(part));
}

/** The folders above `path`, outermost first, each ready to prefix a name: `["", "a/", "a/b/"]`. */
export function ancestorFolders(path: string): string[] {
  return ["", ...[...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index + 1))];
}

/** Turns a path that a user typed into one relative to the root; the root itself is `""`. */
export function toRepositoryPath(root: string, cwd: string, typed: string): string {
  const path = relative(root, withRealFolders(resolve(cwd, typed), root))
    .split(sep)
    .join("/");
  if (path === ".." || path.startsWith("../") || isAbsolute(path)) {
    throw new InputError("usage", `${typed} is outside the repository ${root}. Name a path in it.`);
  }
  return path;
}

/** The root is a real path, so an absolute one may reach it through a link, as /tmp does on macOS. */
function withRealFolders(path: string, root: string): string {
  const parent = dirname(path);
  if (parent === path || path.startsWith(root + sep)) return path;
  if (existsSync(path) && realpathSync.native(path) === root) return root;
  return join(withRealFolders(parent, root), basename(path));
}

export function isUnder(file: Pick<ChangedFile, "path" | "oldPath">, prefix: string): boolean {
  return [file.path, file.oldPath].some(
    (path) => prefix === "" || path === prefix || path?.startsWith(`${prefix}/`),
  );
}

/** A mistyped path would otherwise read as "nothing changed". */
export function checkPathsExist(change: Change, cwd: string, paths: readonly string[]): void {
  const unmatched = paths
    .map((typed) => ({ typed, path: toRepositoryPath(change.root ?? cwd, cwd, typed) }))
    .filter(({ path }) => !change.files.some((file) => isUnder(file, path)));
  for (const { typed } of unmatched) {
    if (!existsSync(resolve(cwd, typed))) throw unknownPath(typed);
    change.warnings.push(`Nothing changed in ${typed}.`);
  }
}

export function unknownPath(typed: string): InputError {
  return new InputError(
    "usage",
    `The path ${typed} matches no file or folder. Check its spelling; paths are names, not patterns or revisions.`,
  );
}
