import stripJsonComments from "strip-json-comments";
import { baseName, folderOf, foldersAbove, joinPath } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import { isDeclarationFile, mappedPaths, packageTargets, pathsIn } from "./packages.js";

/** Folders are relative to the project's root, or start with `CONFIG_DIR`. */
interface Options {
  baseUrl?: string;
  outDir?: string;
  rootDir?: string;
  rootDirs?: string[];
  paths?: { table: unknown; folder: string };
  /** The folders or files that it is for. */
  include?: string[];
}

/** Stands for the folder of the settings that are in use, and not of a base that they extend. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is TypeScript's own placeholder
const CONFIG_DIR = "${configDir}";

const placed = (folder: string, path: string) =>
  path.startsWith(CONFIG_DIR) ? path : joinPath(folder, path);

const filledIn = (path: string, config: string) =>
  path.startsWith(CONFIG_DIR) ? joinPath(folderOf(config), path.slice(CONFIG_DIR.length)) : path;

const readConfig = (path: string, project: Project) =>
  project.settings(path, (text) =>
    Object(JSON.parse(stripJsonComments(text.trim(), { trailingCommas: true }))),
  );

/** The settings file that a path names, with or without its name and extension. */
const configAt = (path: string, project: Project) =>
  [path, `${path}.json`, joinPath(path, "tsconfig.json")].find(
    (each) => each.endsWith(".json") && project.has(each),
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
        : [base, `${base}/tsconfig.json`].flatMap((each) => packageTargets(each, path, project));
      const found = places
        .map((place) => configAt(joinPath(place.folder, place.target), project))
        .find((each) => each && baseName(each) !== "package.json");
      Object.assign(options, found && optionsOf(found, project));
    }
    const own = Object(config.compilerOptions);
    for (const key of ["baseUrl", "outDir", "rootDir"] as const) {
      if (typeof own[key] === "string") options[key] = placed(folder, own[key]);
    }
    if (own.rootDirs) options.rootDirs = pathsIn(own.rootDirs).map((each) => placed(folder, each));
    if (own.paths) options.paths = { table: own.paths, folder };
    if (config.include)
      options.include = pathsIn(config.include, "*").map((each) =>
        placed(folder, each.replace(/[^/]*\*.*/, "")),
      );
    return options;
  });
}

/** The names of settings that a tool is pointed to, so that no `tsconfig.json` need refer to them. */
const OTHER_CONFIGS = ["app", "base", "paths", "lib", "web", "src", "build"].map(
  (name) => `tsconfig.${name}.json`,
);
const MAX_CONFIGS = 30;

/** The nearest settings and those that they refer to, as in a `tsconfig.json` that only lists others. */
function configsFor(from: string, project: Project): string[] {
  const existing = (folder: string, names: string[]) =>
    names.map((name) => joinPath(folder, name)).filter((each) => project.has(each));
  for (const folder of foldersAbove(from)) {
    const configs = new Set(existing(folder, ["tsconfig.json", "jsconfig.json"]));
    if (configs.size === 0 && folder && !project.has(joinPath(folder, "package.json"))) continue;
    for (const path of configs)
      for (const listed of pathsIn(readConfig(path, project)?.references)) {
        // A folder is another project, whose aliases are its own.
        const other =
          listed.endsWith(".json") && configAt(joinPath(folderOf(path), listed), project);
        if (other && configs.size < MAX_CONFIGS) configs.add(other);
      }
    const hasPaths = [...configs].some((each) => optionsOf(each, project)?.paths);
    const all = [...new Set([...configs, ...(hasPaths ? [] : existing(folder, OTHER_CONFIGS))])];
    if (all.length > 0) return all;
  }
  return [];
}

/** The options that may hold for the files of a folder. Those that include it come first. */
function optionsFor(from: string, project: Project): (Options & { config: string })[] {
  const folder = folderOf(from);
  const find = () => {
    const all = configsFor(from, project).map((config) => ({
      ...optionsOf(config, project),
      config,
    }));
    const includes = ({ include = [], config }: (typeof all)[number]) =>
      include.some((each) => `${folder}/`.startsWith(`${filledIn(each, config)}/`));
    return all.sort((a, b) => Number(includes(b)) - Number(includes(a)));
  };
  return project.remember(`options ${folder}`, find) ?? [];
}

/** Where `paths` and `baseUrl` send a specifier. */
export function configuredTargets(specifier: string, from: string, project: Project): string[] {
  return optionsFor(from, project).flatMap(({ paths, baseUrl: written, config }) => {
    const baseUrl = written && filledIn(written, config);
    const aliased = mappedPaths(paths?.table, specifier).map((target) =>
      filledIn(placed(baseUrl ?? paths?.folder ?? "", target), config),
    );
    return baseUrl === undefined ? aliased : [...aliased, joinPath(baseUrl, specifier)];
  });
}

/** Where else a relative specifier leads, as `rootDirs` makes several folders one. */
export function mergedTargets(specifier: string, from: string, project: Project): string[] {
  const path = joinPath(folderOf(from), specifier);
  return optionsFor(from, project).flatMap(({ rootDirs = [], config }) => {
    const roots = rootDirs.map((each) => filledIn(each, config));
    const own = roots.find((root) => !root || path.startsWith(`${root}/`));
    return own === undefined ? [] : roots.map((root) => joinPath(root, path.slice(own.length)));
  });
}

const BUILD_FOLDERS = /^(?:dist|build|out|lib|esm|cjs)\/(?:(?:esm?|cjs|types|src)\/)?/;

/** The sources that a package's built file may come from, without an extension. */
export function sourceTargets(folder: string, target: string, project: Project): string[] {
  const built = joinPath(target);
  if (project.has(joinPath(folder, built)) && !isDeclarationFile(built))
    return [joinPath(folder, built)];
  const stem = built.replace(/(\.d)?\.[cm]?[jt]sx?$/, "");
  const config = joinPath(folder, "tsconfig.json");
  const options = optionsOf(config, project);
  const outDir = options?.outDir && filledIn(options.outDir, config);
  const rootDir = filledIn(options?.rootDir ?? joinPath(folder, "src"), config);
  const whole = joinPath(folder, stem);
  const configured =
    outDir && whole.startsWith(`${outDir}/`) ? [joinPath(rootDir, whole.slice(outDir.length))] : [];
  const inner = stem.replace(BUILD_FOLDERS, "");
  return inner === stem
    ? configured
    : [...configured, joinPath(folder, "src", inner), joinPath(folder, inner)];
}
