import { posix } from "node:path";
import ignore from "ignore";
import { extensionsSharingNames } from "../../languages/languages.js";
import { baseName, folderOf, foldersAbove, joinPath } from "../../resolve/paths.js";
import type { Snapshot } from "../../resolve/snapshot.js";

/** The `.gitignore` files that apply to a path, each with that path as seen from its folder. */
function ignoreFilesOf(now: Snapshot, path: string) {
  return foldersAbove(path).flatMap((folder) => {
    const text = now.text(joinPath(folder, ".gitignore"));
    return text ? { folder, text, inside: path.slice(folder ? folder.length + 1 : 0) } : [];
  });
}

function isIgnored(now: Snapshot, path: string): boolean {
  return ignoreFilesOf(now, path).some(({ folder, text, inside }) =>
    now.project
      .remember(`ignores ${folder}`, () => ignore({ allowRelativePaths: true }).add(text))
      ?.ignores(inside),
  );
}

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
  const patterns = ignoreFilesOf(now, joinPath(folder, baseName(user))).flatMap(({ text }) =>
    text.split("\n").map((line) => baseName(line.trim()).replaceAll("*", "x")),
  );
  return patterns
    .map((name) => (name.includes(".") ? name.replace(/\.x$/, extension) : name + extension))
    .some((name) => name.endsWith(extension) && isIgnored(now, joinPath(folder, name)));
}
