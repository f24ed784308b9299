import { posix } from "node:path";
import { ignoreListsOf, isIgnored } from "../../compare/ignored-files.js";
import { extensionsSharingNames } from "../../languages/languages.js";
import { baseName, folderOf, foldersAbove, joinPath } from "../../resolve/paths.js";
import type { Snapshot } from "../../resolve/snapshot.js";

/**
 * Whether a module may be at a place all the same: with another extension, behind a symlink or in a
 * submodule, outside the repository, or made by a build and ignored. `user` is the importing file.
 */
export function mayBeAt(now: Snapshot, place: string, user: string): boolean {
  const { project } = now;
  if (place === "" || place.startsWith("..")) return true;
  const extensions = extensionsSharingNames([user]).map((each) => `.${each}`);
  return (
    [place, ...foldersAbove(place)].some((each) => project.has(each)) ||
    project.pathsIn(folderOf(place)).some((each) => each.startsWith(`${place}.`)) ||
    ["", "/", ...extensions].some((end) => isIgnored(now, place + end))
  );
}

/** Whether git ignores some source files in a folder, which a build then has to make. */
export function hasIgnoredSources(now: Snapshot, folder: string, user: string): boolean {
  const extension = posix.extname(user);
  const patterns = ignoreListsOf(joinPath(folder, baseName(user))).flatMap((list) =>
    now
      .text(list)
      .split("\n")
      .filter(Boolean)
      .map((line) => baseName(line.trim()).replaceAll("*", "x")),
  );
  return patterns
    .map((name) => (name.includes(".") ? name.replace(/\.x$/, extension) : name + extension))
    .some((name) => name.endsWith(extension) && isIgnored(now, joinPath(folder, name)));
}
