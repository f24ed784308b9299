import { isBuiltin } from "node:module";
import type { Rules } from "../../resolve/language.js";
import { folderOf, joinPath } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import { bundlerTargets, SETTINGS_SCRIPT } from "./bundler-aliases.js";
import { isDependency, manifestIn, packageTargets } from "./packages.js";
import { configuredTargets, mergedTargets, sourceTargets } from "./tsconfig.js";

const EXTENSIONS = [
  ".ts",
  ".tsx",
  ".js",
  ".jsx",
  ".mts",
  ".mjs",
  ".cts",
  ".cjs",
  ".d.ts",
  ".json",
  ".vue",
];

export const rules: Rules = {
  listMethods: new Map([
    ...["get", "at", "pop", "shift"].map((name) => [name, "item"] as const),
    ...["values", "slice", "sort", "toSorted", "reverse"].map((name) => [name, "list"] as const),
  ]),
  module(specifier, from, project) {
    if (specifier === "") return { module: from };
    const folder = folderOf(from);
    const prefersScript = /\.[cm]?jsx?$/.test(from);
    const path = project.remember(`script ${folder} ${prefersScript} ${specifier}`, () => {
      // Bundlers take a query, as in `./worker?inline`, and loaders, as in `raw-loader!./a`.
      for (const target of targetsOf(specifier.replace(/^.*!|\?.*/g, ""), from, project)) {
        const found =
          fileAt(target, project, prefersScript) ?? folderEntry(target, project, prefersScript);
        if (found) return found;
      }
      return undefined;
    });
    return path ? { module: path } : undefined;
  },
  settingsScripts: SETTINGS_SCRIPT,
  passesWildcard: (name) => name !== "default",
  constructorName: "constructor",
};

function* targetsOf(specifier: string, from: string, project: Project): Generator<string> {
  if (/^\.\.?(\/|$)/.test(specifier)) {
    yield joinPath(folderOf(from), specifier);
    yield* mergedTargets(specifier, from, project);
    return;
  }
  if (specifier.startsWith("node:")) return;
  yield* aliasTargets(specifier, from, project);
  const built = packageTargets(specifier, from, project);
  // A package names its build output, which is rarely in the repository. Sources come before stubs.
  for (const { folder, target } of built) yield* sourceTargets(folder, target, project);
  for (const { folder, target } of built) yield joinPath(folder, target);
}

/** Where the project's settings send a specifier. */
export function* aliasTargets(
  specifier: string,
  from: string,
  project: Project,
): Generator<string> {
  yield* configuredTargets(specifier, from, project);
  // Most imports that are left name a dependency, and need not wait for a bundler's settings.
  if (!isDependency(specifier, from, project) && !isBuiltin(specifier))
    yield* bundlerTargets(specifier, from, project);
}

function fileAt(path: string, project: Project, prefersScript: boolean): string | undefined {
  const [, stem, flavour, x] = /^(.*)\.([cm]?)js(x?)$/.exec(path) ?? [];
  const typed = stem === undefined ? [] : [`${stem}.${flavour}ts${x}`, `${stem}.tsx`];
  const candidates = [
    ...(prefersScript ? [path, ...typed] : [...typed, path]),
    ...(stem === undefined ? [] : [`${stem}.d.${flavour}ts`]),
  ];
  return project.moduleAmong([...candidates, ...EXTENSIONS.map((end) => path + end)])?.module;
}

function folderEntry(folder: string, project: Project, prefersScript: boolean): string | undefined {
  if (!project.hasFolder(folder)) return undefined;
  const main = project.has(joinPath(folder, "package.json")) && manifestIn(folder, project)?.main;
  const named = typeof main === "string" && fileAt(joinPath(folder, main), project, prefersScript);
  return named || fileAt(joinPath(folder, "index"), project, prefersScript);
}
