import { parseJson } from "@codelens/findings";
import { isShipped } from "../../../api/public-api.js";
import { joinPath } from "../../../resolve/paths.js";
import type { Snapshot } from "../../../resolve/snapshot.js";
import { rules } from "../imports.js";
import { mappedPaths, matchPattern, pathsIn } from "../packages.js";
import { sourceTargets } from "../tsconfig.js";

/** As it is published. One that is not JSON or has no name is no package. */
export function readManifest(text: string) {
  const json: Record<string, unknown> = Object(parseJson(text));
  const { name, version, exports, source, module, main, types, typings } = {
    ...json,
    ...Object(json.publishConfig),
  } as Record<string, unknown>;
  if (typeof name !== "string") return undefined;
  const hasExports = exports !== undefined && exports !== null;
  const hasSubpaths = Object.keys(Object(exports)).some((key) => key.startsWith("."));
  const named = [source, module, main, types, typings].filter(Boolean);
  // With no entry point named, a package that has a command is only that.
  const fields = named.length > 0 || json.bin ? named : ["index.js"];
  return {
    name,
    version: typeof version === "string" ? version : undefined,
    // An editor's extension has a `main` too, which nobody imports.
    isPrivate: Boolean(json.private || Object(json.engines).vscode) || isApplication(json),
    /** Targets by subpath, in the form of `exports`. */
    subpaths: (hasSubpaths ? exports : { ".": hasExports ? exports : fields }) as object,
    /** Without `exports`, every file can be imported. */
    hasExports,
    dependencies: [json.dependencies, json.devDependencies].flatMap((list) =>
      Object.keys(Object(list)),
    ),
  };
}

const PUBLISHING_FIELDS = [
  "exports",
  "files",
  "module",
  "types",
  "typings",
  "peerDependencies",
  "publishConfig",
];

/** Few applications say that they are private. Their `main` is what `start` runs. */
function isApplication(json: Record<string, unknown>): boolean {
  const { start, prepublishOnly, prepack } = Object(json.scripts);
  return (
    Boolean(start) &&
    !prepublishOnly &&
    !prepack &&
    !PUBLISHING_FIELDS.some((field) => field in json)
  );
}

/** Equal for two manifests with the same entry points. */
export function entryFieldsOf(text: string): string {
  const manifest = readManifest(text);
  return manifest && !manifest.isPrivate ? JSON.stringify(manifest.subpaths) : "";
}

const SCRIPT = /(\.d)?\.[cm]?[jt]sx?$/;

/** A package on one side of the change. */
export interface NpmPackage extends NonNullable<ReturnType<typeof readManifest>> {
  folder: string;
  snapshot: Snapshot;
}

/** The files in the repository that a subpath is built from. */
export function sourcesOf(npmPackage: NpmPackage, subpath: string): string[] {
  const { folder, snapshot } = npmPackage;
  const { project } = snapshot;
  const sources = mappedPaths(npmPackage.subpaths, subpath).flatMap((target) => {
    if (/\.\w+$/.test(target) && !SCRIPT.test(target)) return [];
    const own = joinPath(folder, target);
    const guesses = [
      ...(project.has(own) ? [own] : []),
      ...sourceTargets(folder, target, project),
      own,
      // A bundler names its output as it likes.
      joinPath(folder, "src", subpath),
    ];
    for (const guess of guesses) {
      const found = rules.module(`./${guess}`, "package.json", project);
      if (found && "module" in found && SCRIPT.test(found.module) && isShipped(found.module))
        return found.module;
    }
    return [];
  });
  return [...new Set(sources)];
}

/** Subpaths that say they are not for users, or that merely open the package's files. */
const UNOFFICIAL =
  /\/(_|(internals?|private|unstable|experimental)\b)|^\.\/(dist|lib|src|build)\/.*\*/;

/** The public subpaths. A pattern gives one for each of `paths` that it fits. */
export function subpathsOf(npmPackage: NpmPackage, paths: string[]): string[] {
  const { folder, snapshot, subpaths } = npmPackage;
  const all = Object.entries(subpaths).flatMap(([key, value]) => {
    if (UNOFFICIAL.test(key) || key.endsWith("/")) return [];
    if (!key.includes("*")) return key;
    return pathsIn(value, "*").flatMap((target) => {
      if (target === "./*") return [];
      const patterns = [
        ...sourceTargets(folder, target, snapshot.project).slice(0, 2),
        joinPath(folder, target),
      ];
      const table = Object.fromEntries(patterns.map((each) => [each.replace(SCRIPT, ""), true]));
      return paths.flatMap((path) => {
        const star = SCRIPT.test(path) && matchPattern(table, path.replace(SCRIPT, ""))?.star;
        return star ? key.split("*").join(star) : [];
      });
    });
  });
  return [...new Set(all)].filter(
    (subpath) => !UNOFFICIAL.test(subpath) && mappedPaths(npmPackage.subpaths, subpath).length > 0,
  );
}
