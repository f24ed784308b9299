import { entryLosses } from "../../../api/entry-points.js";
import {
  type ApiComparison,
  entryRemoved,
  isSample,
  isShipped,
  type Loss,
  type Package,
  type PublicApi,
  type TypeChange,
} from "../../../api/public-api.js";
import { headingOf, split } from "../../../api/signatures.js";
import { narrowed } from "../../../api/symbols.js";
import { type Definition, isCallable, MODULE } from "../../../facts/facts.js";
import { isWholeSignature } from "../../../facts/signature.js";
import { baseName, folderOf, joinPath } from "../../../resolve/paths.js";
import type { Snapshot } from "../../../resolve/snapshot.js";
import { hasWord } from "../../../resolve/word-pattern.js";
import { mappedPaths } from "../packages.js";
import { entryFieldsOf, type NpmPackage, readManifest, sourcesOf, subpathsOf } from "./manifest.js";
import { scriptModules, typeOnlyExports } from "./modules.js";

const MAX_SIBLINGS = 500;

function packageAt(snapshot: Snapshot, path: string): NpmPackage[] {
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
  narrowedTypes: (old, now) =>
    isCallable(old.kind) ? narrowedParameter(old, now) : narrowedUnion(old, now),
  filteredBase: /\b(Omit|Pick)</,
  breakingAdditions: addedConstructor,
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

const PRIMITIVE = /^(string|number|boolean|bigint|null|true|false|-?\d+|"[^"]*")$/;

/** Only types that need no look-up are compared, since any name may be an alias. */
function lostAlternative(before: string, after: string): string | undefined {
  const [old = [], now = []] = [before, after].map(
    (type) => split(type.replaceAll("'", '"'), "|").items,
  );
  if (now.length === 0 || !now.every((each) => each === "undefined" || PRIMITIVE.test(each)))
    return undefined;
  const wider = (type: string) =>
    type[0] === '"' ? "string" : /\d/.test(type) ? "number" : type.replace(/true|false/, "boolean");
  if (now.includes("true") && now.includes("false")) now.push("boolean");
  return old.find(
    (each) => PRIMITIVE.test(each) && !now.includes(each) && !now.includes(wider(each)),
  );
}

function narrowedUnion(old: Definition, now: Definition): string | undefined {
  const [before, after] = [old, now].map(({ signature }) =>
    isWholeSignature(signature) ? /^type [\w$]+ = (.*)/.exec(signature)?.[1] : undefined,
  );
  const lost = before && after && lostAlternative(before, after);
  return lost ? `no longer includes \`${lost}\`` : undefined;
}

function narrowedParameter(old: Definition, now: Definition): string | undefined {
  const [before = [], after = []] = [old, now].map((each) =>
    headingOf(each)?.items.map((item) => /^([\w$]+)\??: ([^=]*)/.exec(item)),
  );
  for (const [index, parameter] of before.entries()) {
    const lost = lostAlternative(parameter?.[2] ?? "", after[index]?.[2] ?? "");
    if (lost) return `no longer takes \`${lost}\` for \`${parameter?.[1]}\``;
  }
  return undefined;
}

function packages(comparison: ApiComparison): Package[] {
  const { old, now, files } = comparison;
  const touched = [...comparison.touched];
  const manifests = old.project.pathsNamed("package.json").filter((path) => !isSample(path));
  const holds = (folder: string, path: string) => !folder || path.startsWith(`${folder}/`);
  const above = manifests
    .filter((manifest) => touched.some((path) => holds(folderOf(manifest), path)))
    .flatMap((path) => packageAt(old, path));
  // What a private package offers may be bundled into one that is published.
  const bundled = above.filter(({ isPrivate, folder }) => isPrivate && folder);
  const bundling = (bundled.length > 0 ? manifests.slice(0, MAX_SIBLINGS) : [])
    .flatMap((path) => packageAt(old, path))
    .filter(({ dependencies }) => bundled.some(({ name }) => dependencies.includes(name)));

  const moved = files.flatMap(({ path, status }) =>
    status !== "deleted" && baseName(path) === "package.json" ? path : [],
  );
  const byFolder = new Map([...above, ...bundling].map((each) => [each.folder, each]));
  return [...byFolder.values()].flatMap((before) => {
    if (before.isPrivate) return [];
    const after = [joinPath(before.folder, "package.json"), ...moved]
      .flatMap((path) => packageAt(now, path))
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

function packageLosses(comparison: ApiComparison, before: NpmPackage, after: NpmPackage): Loss[] {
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
    const targets = mappedPaths(after.subpaths, subpath);
    // A source that moved may still be built to the same place.
    const isDeleted = (source: string) =>
      (subpath !== "." || targets.some((target) => joinPath(before.folder, target) === source)) &&
      files.some(({ path, status }) => path === source && status === "deleted") &&
      !files.some(({ path, status }) => status !== "deleted" && stemOf(path) === stemOf(source));
    const isGone =
      targets.length === 0
        ? after.hasExports
        : String(targets) === String(mappedPaths(before.subpaths, subpath)) &&
          newPaths.length === 0 &&
          oldPaths.length > 0 &&
          oldPaths.every(isDeleted);
    if (isGone) return [entryRemoved(specifier, [{ path: manifest, word: `"${subpath}"` }])];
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
