import { isSample, isShipped } from "../../../api/audience.js";
import { entryLosses } from "../../../api/entry-points.js";
import type {
  ApiComparison,
  Loss,
  Package,
  PublicApi,
  TypeChange,
} from "../../../api/public-api.js";
import { narrowed } from "../../../api/symbols.js";
import { type Definition, MODULE } from "../../../facts/facts.js";
import { baseName, folderOf, joinPath } from "../../../resolve/paths.js";
import type { Snapshot } from "../../../resolve/snapshot.js";
import { hasWord } from "../../../text/word-pattern.js";
import { entryFieldsOf, readManifest } from "./manifest.js";
import { scriptModules, typeOnlyExports } from "./modules.js";
import { type Located, sourcesOf, subpathsOf, targetsOf } from "./subpaths.js";
import { narrowedTypes } from "./types.js";

const MAX_SIBLINGS = 500;

function locate(snapshot: Snapshot, path: string): Located[] {
  const manifest = readManifest(snapshot.text(path));
  return manifest ? [{ ...manifest, folder: folderOf(path), snapshot }] : [];
}

export const npmPackages: PublicApi = {
  isSource: (path) => /\.[cm]?[jt]sx?$/.test(path),
  packages,
  changesEntryPoints: (path, texts) =>
    baseName(path) === "package.json" && new Set(texts().map(entryFieldsOf)).size > 1,
  lostExports({ names, texts: [oldText, newText] }) {
    const earlier = typeOnlyExports(oldText);
    const demoted = [...typeOnlyExports(newText)].filter(
      (name) =>
        !earlier.has(name) &&
        (name[0] === MODULE ? oldText.includes(name.slice(1)) : hasWord(oldText, name)),
    );
    return [...names, ...demoted];
  },
  narrowedTypes,
  demands: addedConstructor,
};

function addedConstructor(
  comparison: ApiComparison,
  { oldType, before, after, about }: TypeChange,
) {
  const { kind, signature } = oldType.definition;
  const made = after.get("constructor");
  if (!made || kind !== "class" || before.has("constructor") || /\bextends\b/.test(signature))
    return [];
  const implied: Definition = {
    ...oldType.definition,
    kind: "method",
    signature: "constructor()",
    parameters: { list: [] },
  };
  return narrowed(comparison, about("constructor"), [oldType], made, [implied]);
}

function packages(comparison: ApiComparison): Package[] {
  const { old, now, files } = comparison;
  const touched = [...comparison.touched];
  const manifests = old.project.pathsNamed("package.json").filter((path) => !isSample(path));
  const holds = (folder: string, path: string) => !folder || path.startsWith(`${folder}/`);
  const above = manifests
    .filter((manifest) => touched.some((path) => holds(folderOf(manifest), path)))
    .flatMap((path) => locate(old, path));
  // What a private package offers may be bundled into one that is published.
  const bundled = above.filter(({ isPrivate, folder }) => isPrivate && folder);
  const bundling = (bundled.length > 0 ? manifests.slice(0, MAX_SIBLINGS) : [])
    .flatMap((path) => locate(old, path))
    .filter(({ dependencies }) => bundled.some(({ name }) => dependencies.includes(name)));

  const moved = files.flatMap(({ path, status }) =>
    status !== "deleted" && baseName(path) === "package.json" ? path : [],
  );
  const byFolder = new Map([...above, ...bundling].map((each) => [each.folder, each]));
  return [...byFolder.values()].flatMap((before) => {
    if (before.isPrivate) return [];
    const after = [joinPath(before.folder, "package.json"), ...moved]
      .flatMap((path) => locate(now, path))
      .find(({ name }) => name === before.name);
    if (!after || after.isPrivate) return [];
    return {
      name: before.name,
      manifest: joinPath(after.folder, "package.json"),
      oldVersion: before.version,
      newVersion: after.version,
      losses: packageLosses(comparison, before, after),
    };
  });
}

function packageLosses(comparison: ApiComparison, before: Located, after: Located): Loss[] {
  const { old, touched, files } = comparison;
  const manifest = joinPath(before.folder, "package.json");
  const candidates = old.paths.filter(
    (path) =>
      touched.has(path) ||
      ((touched.has(manifest) || /\/index\.\w+$/.test(path)) && isShipped(path)),
  );
  return subpathsOf(before, candidates).flatMap((subpath): Loss[] => {
    const specifier = before.name + subpath.slice(1);
    const [oldPaths, newPaths] = [sourcesOf(before, subpath), sourcesOf(after, subpath)];
    const targets = targetsOf(after, subpath);
    // A source that moved may still be built to the same place.
    const isDeleted = (source: string) =>
      (subpath !== "." || targets.some((target) => joinPath(before.folder, target) === source)) &&
      files.some(({ path, status }) => path === source && status === "deleted") &&
      !files.some(({ path, status }) => status !== "deleted" && stemOf(path) === stemOf(source));
    const isGone =
      targets.length === 0
        ? after.isSealed
        : String(targets) === String(targetsOf(before, subpath)) &&
          newPaths.length === 0 &&
          oldPaths.length > 0 &&
          oldPaths.every(isDeleted);
    if (isGone) {
      const loss: Loss = {
        kind: "entry",
        symbol: specifier,
        entry: specifier,
        problem: "can no longer be imported",
        identity: specifier,
        places: [{ path: manifest, word: `"${subpath}"` }],
      };
      return [loss];
    }
    if (newPaths.length === 0) return [];
    return oldPaths.flatMap((oldPath) =>
      entryLosses(comparison, scriptModules, {
        specifier,
        oldPath,
        newPaths: newPaths.includes(oldPath) ? [oldPath] : newPaths,
      }),
    );
  });
}

const stemOf = (path: string) => baseName(path.replace(/(\/index)?\.[^/]*$/, ""));
