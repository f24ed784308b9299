import stripJsonComments from "strip-json-comments";
import { folderOf, foldersAbove, joinPath } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import { isDeclarationFile, mappedPaths, packageTargets, pathsIn } from "./packages.js";

/** Folders are relative to the project's root. */
interface Options {
  baseUrl?: string;
  outDir?: string;
  rootDir?: string;
  paths?: { table: unknown; folder: string };
}

const readConfig = (path: string, project: Project) =>
  project.settings(path, (text) =>
    Object(JSON.parse(stripJsonComments(text, { trailingCommas: true }))),
  );

function optionsOf(path: string, project: Project): Options | undefined {
  return project.remember(`tsconfig ${path}`, () => {
    const config = readConfig(path, project);
    if (!config) return undefined;
    const folder = folderOf(path);
    const options: Options = {};
    for (const base of pathsIn(config.extends)) {
      const places = base.startsWith(".")
        ? [{ folder, target: base }]
        : packageTargets(base, path, project);
      const paths = places
        .map((place) => joinPath(place.folder, place.target))
        .flatMap((each) => [each, `${each}.json`]);
      const found = paths.find((each) => project.has(each));
      Object.assign(options, found && optionsOf(found, project));
    }
    const own = Object(config.compilerOptions);
    for (const key of ["baseUrl", "outDir", "rootDir"] as const) {
      if (typeof own[key] === "string") options[key] = joinPath(folder, own[key]);
    }
    if (own.paths) options.paths = { table: own.paths, folder };
    return options;
  });
}

/** The nearest settings, and then those that they refer to, as in a `tsconfig.json` that only lists others. */
function optionsFor(from: string, project: Project): Options[] {
  const path = foldersAbove(from)
    .flatMap((folder) => ["tsconfig.json", "jsconfig.json"].map((name) => joinPath(folder, name)))
    .find((each) => project.has(each));
  if (!path) return [];
  const listed = pathsIn(readConfig(path, project)?.references).filter((each) =>
    each.endsWith(".json"),
  );
  return [path, ...listed.map((each) => joinPath(folderOf(path), each))].flatMap(
    (each) => optionsOf(each, project) ?? [],
  );
}

/** Where `paths` and `baseUrl` send a specifier. */
export function aliasTargets(specifier: string, from: string, project: Project): string[] {
  const all = project.remember(`options ${folderOf(from)}`, () => optionsFor(from, project)) ?? [];
  return all.flatMap(({ paths, baseUrl }) => {
    const aliased = mappedPaths(paths?.table, specifier).map((target) =>
      joinPath(baseUrl ?? paths?.folder ?? "", target),
    );
    return baseUrl === undefined ? aliased : [...aliased, joinPath(baseUrl, specifier)];
  });
}

const BUILD_FOLDERS = /^(?:dist|build|out|lib|esm|cjs)\/(?:(?:esm?|cjs|types|src)\/)?/;

/** The sources that a package's built file may come from, without an extension. */
export function sourceTargets(folder: string, target: string, project: Project): string[] {
  const built = joinPath(target);
  if (project.has(joinPath(folder, built)) && !isDeclarationFile(built))
    return [joinPath(folder, built)];
  const stem = built.replace(/(\.d)?\.[cm]?[jt]sx?$/, "");
  const { outDir, rootDir = joinPath(folder, "src") } =
    optionsOf(joinPath(folder, "tsconfig.json"), project) ?? {};
  const whole = joinPath(folder, stem);
  const configured =
    outDir && whole.startsWith(`${outDir}/`) ? [joinPath(rootDir, whole.slice(outDir.length))] : [];
  const inner = stem.replace(BUILD_FOLDERS, "");
  return inner === stem
    ? configured
    : [...configured, joinPath(folder, "src", inner), joinPath(folder, inner)];
}
