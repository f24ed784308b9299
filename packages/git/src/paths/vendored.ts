import type { Change } from "../change/change.js";
import { ancestorFolders } from "./repository-paths.js";

/** Only a package manager makes these. */
const INSTALLED =
  /(^|\/)(node_modules|bower_components|site-packages|\.yarn\/(releases|plugins|sdks))\//;
/** Go lays out its copies by their hosts, and Bundler by its own names. */
const MANAGED = /(^|\/)vendor\/([a-z\d.-]+\.(com|org|net|io|in|dev)\/.+\/|bundle\/ruby\/)/;
const VENDOR_FOLDER = /(^|\/)(_?vendor(ed)?|third[_-]?party)\//i;
/** What Go, Composer, Cargo and pip leave beside their copies, and the licence that any copy keeps. */
const MARK =
  /\/(modules\.txt|vendor\.(txt|json)|\.cargo-checksum\.json|composer\/(installed\.json|autoload_real\.php)|(LICEN[CS]E|COPYING)([.-](md|txt|rst|MIT|APACHE|BSD))?)$/;

/**
 * Tells which files are copies of other projects, given all of the repository's paths. A shop has
 * vendors too, so a folder's name alone does not count: something in it has to mark it as a copy.
 */
export function vendoredAmong(paths: Iterable<string>): (path: string) => boolean {
  const marked = new Set<string>();
  for (const path of paths) {
    const mark = VENDOR_FOLDER.test(path) && MARK.exec(path);
    if (mark) marked.add(path.slice(0, mark.index + 1));
  }
  return (path) =>
    INSTALLED.test(path) ||
    MANAGED.test(path) ||
    (marked.size > 0 && ancestorFolders(path).some((folder) => marked.has(folder)));
}

/** The same for some paths of a change's repository. It lists the tree only if they call for that. */
export async function vendoredIn(
  { files, tree }: Pick<Change, "files" | "tree">,
  paths: readonly string[],
): Promise<(path: string) => boolean> {
  const listed = paths.some((path) => VENDOR_FOLDER.test(path)) ? await tree?.list() : [];
  return vendoredAmong([...(listed ?? []), ...files.map(({ path }) => path)]);
}
