import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { Change, ChangedFile } from "../change/change.js";
import { InputError } from "../change/input-error.js";
import { ancestorFolders, listPaths, pathBelow } from "./repository-paths.js";

/** Turns a path that a user typed into one relative to the root; the root itself is `""`. */
export function toRepositoryPath(root: string, cwd: string, typed: string): string {
  const path = pathBelow(root, withRealFolders(resolve(cwd, typed), root));
  if (path !== undefined) return path;
  throw InputError.usage(`${typed} is outside the repository ${root}. Name a path in it.`);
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

export type NamedFile = Pick<ChangedFile, "path"> & Partial<ChangedFile>;

/** Like `isUnder`, but a submodule, or a folder that could not be read, stands for all that is in it. */
export function concerns(file: NamedFile, prefix: string): boolean {
  const isFolder = file.kind === "submodule" || file.failure !== undefined;
  return isUnder(file, prefix) || (isFolder && isUnder({ path: prefix }, file.path));
}

/** The submodule or nested repository that holds `path`, or else `path`. Git sees nothing inside one. */
export function enclosingRepository(root: string, path: string): string {
  const folders = ancestorFolders(path).slice(1);
  return folders.find((folder) => existsSync(join(root, folder, ".git")))?.slice(0, -1) ?? path;
}

/** A mistyped path would otherwise read as "nothing changed". */
export async function checkPathsExist(
  change: Change,
  cwd: string,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<void> {
  for (const typed of paths) {
    const prefix = toRepositoryPath(change.root ?? cwd, cwd, typed);
    if (change.files.some((file) => concerns(file, prefix))) continue;
    const exists =
      existsSync(resolve(cwd, typed)) ||
      (await change.tree?.list(signal))?.some((path) => isUnder({ path }, prefix));
    if (!exists) throw unknownPath(typed);
    change.warnings.push(`Nothing changed in ${typed}.`);
  }
}

/** What a description gains when only `prefixes` were kept, such as ", only src/a.ts and lib/". */
export function describeScope({ files, root }: Change, prefixes: readonly string[]): string {
  if (prefixes.length === 0 || prefixes.includes("")) return "";
  const folders = new Set(files.flatMap(({ path }) => ancestorFolders(path)));
  const isFolder = (prefix: string) =>
    folders.has(`${prefix}/`) || (root !== undefined && statsOf(join(root, prefix))?.isDirectory());
  const names = [...new Set(prefixes)].map((prefix) => (isFolder(prefix) ? `${prefix}/` : prefix));
  return `, only ${listPaths(names)}`;
}

/** `undefined` for whatever cannot be looked at. A symlink is not followed. */
export function statsOf(location: string) {
  try {
    return lstatSync(location, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function unknownPath(typed: string): InputError {
  return InputError.usage(
    `The path ${typed} matches no file or folder. Check its spelling; a path is no pattern. For a revision, use --commit or --base.`,
  );
}
