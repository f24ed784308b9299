import { posix } from "node:path";
import { groupBy } from "@codelens/findings/lists";
import { ancestorFolders } from "@codelens/git/paths";
import { isAbsolute } from "./read/fields.js";

/** How many of a run's paths decide how all of them are read. */
const MAX_VOTERS = 100;

interface Tree {
  /** The work tree's folder on this machine. */
  root?: string;
  /** The repository's paths, by their normal form. */
  paths: Map<string, string>;
  /** The normal forms, by their last part. */
  byName: Map<string, string[]>;
}

/** A way to read the analyzer's paths: `strip` comes off the front, and `folder` takes its place. */
interface PathMapping {
  strip: string;
  folder: string;
  votes: number;
}

export interface PathMatch {
  /** The repository's file for a path of the analyzer's. */
  resolve(path: string): string | undefined;
  /** A folder that the paths fit, though nothing else says that the analyzer ran there. */
  assumed?: string;
  /** The folders that they fit equally well. */
  ambiguous?: string[];
}

export function treeOf(all: Iterable<string>, root: string | undefined): Tree {
  const paths = new Map(Array.from(all, (path) => [normalise(path), path]));
  const byName = groupBy(paths.keys(), (path) => posix.basename(path));
  return { root: root && normalise(`${root}/`), paths, byName };
}

/** Normalises what differs between systems: slashes, the drive letter, and macOS's decomposed accents. */
function normalise(path: string): string {
  const plain = path
    .normalize()
    .replaceAll("\\", "/")
    .replace(/^\/*(?:\?\/)?([a-z]):\//i, (_, drive: string) => `/${drive.toLowerCase()}:/`);
  return posix.normalize(plain);
}

/**
 * Finds the repository's files among the paths of a run, which may come from another machine or a
 * subfolder. One mapping must hold for them all, or `vendor/x/index.js` would pass for `index.js`.
 */
export function matchPaths(given: Iterable<string>, tree: Tree, ranNear = ""): PathMatch {
  const { root } = tree;
  const paths = [...new Set(given)].map(normalise);
  const likely = ancestorFolders(normalise(`${ranNear || "."}/x`));
  const absolute = paths.filter(isAbsolute);
  const candidates = [
    root && absolute.some((path) => path.startsWith(root))
      ? [{ strip: root, folder: "" }]
      : bestMappings(absolute, tree, likely),
    bestMappings(
      paths.filter((path) => !isAbsolute(path)),
      tree,
      likely,
    ),
  ];
  const mappings = candidates.map((best) => (best.length === 1 ? best[0] : undefined));
  const resolved = new Map<string, string | undefined>();
  function read(path: string): string | undefined {
    const mapping = mappings[isAbsolute(path) ? 0 : 1];
    if (!mapping || !path.startsWith(mapping.strip)) return undefined;
    return tree.paths.get(posix.join(mapping.folder, path.slice(mapping.strip.length)));
  }
  return {
    resolve(path) {
      if (!resolved.has(path)) resolved.set(path, read(normalise(path)));
      return resolved.get(path);
    },
    assumed: mappings.find((mapping) => mapping && !likely.includes(mapping.folder))?.folder,
    ambiguous: candidates.find((best) => best.length > 1)?.map(({ folder }) => folder),
  };
}

function bestMappings(paths: string[], tree: Tree, likely: string[]): PathMapping[] {
  const named = paths.filter((path) => tree.byName.has(posix.basename(path))).sort();
  const step = Math.ceil(named.length / MAX_VOTERS);
  const voters = named.filter((_, index) => index % step === 0);
  const mappings = new Map<string, PathMapping>();
  for (const path of voters) {
    for (const { strip, folder } of mappingsOf(path, tree, likely)) {
      const key = `${strip}\0${folder}`;
      mappings.set(key, { strip, folder, votes: (mappings.get(key)?.votes ?? 0) + 1 });
    }
  }
  const isCredible = ({ strip, folder, votes }: PathMapping) =>
    2 * votes > voters.length || (likely.includes(folder) && (strip === "" || votes > 1));
  const order = (a: PathMapping, b: PathMapping) =>
    b.votes - a.votes ||
    a.strip.length - b.strip.length ||
    likely.indexOf(b.folder) - likely.indexOf(a.folder);
  const ranked = [...mappings.values()].filter(isCredible).sort(order);
  return ranked.filter((mapping) => order(mapping, ranked[0] as PathMapping) === 0);
}

/** Each way in which `path` could be one of the files that have its name. */
function* mappingsOf(
  path: string,
  tree: Tree,
  likely: string[],
): Generator<Omit<PathMapping, "votes">> {
  const prefix = (parts: string[]) => parts.map((part) => `${part}/`).join("");
  const parts = path.split("/");
  if (parts[0] === "..") {
    for (const folder of likely)
      if (tree.paths.has(posix.join(folder, path))) yield { strip: "", folder };
    return;
  }
  for (const file of tree.byName.get(posix.basename(path)) ?? []) {
    const own = file.split("/");
    let shared = 1;
    while (shared < own.length && own.at(-1 - shared) === parts.at(-1 - shared)) shared++;
    const strip = prefix(parts.slice(0, -shared));
    const folder = prefix(own.slice(0, -shared));
    const isFromAbove = folder === "" && tree.root?.endsWith(`/${strip}`);
    if (isAbsolute(path) || strip === "" || isFromAbove) yield { strip, folder };
  }
}
