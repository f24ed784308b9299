import { isFixture, isTest } from "@codelens/git/paths";
import { append } from "../../resolve/multimap.js";
import { folderOf, foldersAbove, joinPath, nearest } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import { matchPattern, pathsIn } from "./patterns.js";

type Manifest = Partial<Record<string, unknown>>;

const SPECIFIER = /^((?:@[^/]+\/)?[^/]+)(.*)$/;

export function manifestIn(folder: string, project: Project): Manifest | undefined {
  return project.settings(joinPath(folder, "package.json"), (text) => Object(JSON.parse(text)));
}

/** The files that a package in this project offers under a specifier, relative to its folder. */
export function packageTargets(specifier: string, from: string, project: Project) {
  const above = foldersAbove(from).filter((folder) => manifestIn(folder, project));
  if (specifier.startsWith("#")) {
    const [folder] = above;
    const entry =
      folder === undefined
        ? undefined
        : matchPattern(manifestIn(folder, project)?.imports, specifier);
    return pathsIn(entry?.value, entry?.star).map((target) => ({ folder: folder ?? "", target }));
  }
  const [, name = "", rest = ""] = SPECIFIER.exec(specifier) ?? [];
  const folder = findPackage(name, from, above, project);
  if (folder === undefined) return [];
  return entriesOf(manifestIn(folder, project) ?? {}, `.${rest}`).map((target) => ({
    folder,
    target,
  }));
}

/** Whether a package in this project lists its subpaths, and this is not among them. */
export function isUnlisted(specifier: string, from: string, project: Project): boolean {
  const [, name = "", rest = ""] = SPECIFIER.exec(specifier) ?? [];
  const above = foldersAbove(from).filter((folder) => manifestIn(folder, project));
  const folder = rest ? findPackage(name, from, above, project) : undefined;
  const exports = folder === undefined ? undefined : manifestIn(folder, project)?.exports;
  return Boolean(exports) && !matchPattern(exports, `.${rest}`);
}

function entriesOf({ exports, source, module, main, types }: Manifest, subpath: string): string[] {
  if (exports === undefined || exports === null) {
    return subpath === "."
      ? pathsIn([source, module, main, types, "index", "src/index"])
      : [subpath];
  }
  const hasSubpaths = Object.keys(Object(exports)).some((key) => key.startsWith("."));
  const entry = matchPattern(hasSubpaths ? exports : { ".": exports }, subpath);
  // Older resolvers, and many test set-ups, reach past `exports`.
  if (!entry) return [subpath];
  // Declaration files come last, since the code is what calls are after.
  const isTypes = (path: string) => Number(/\.d\.[cm]?ts$/.test(path));
  return pathsIn(entry.value, entry.star).sort((a, b) => isTypes(a) - isTypes(b));
}

function findPackage(
  name: string,
  from: string,
  above: string[],
  project: Project,
): string | undefined {
  for (const folder of above) {
    const manifest = manifestIn(folder, project) ?? {};
    if (manifest.name === name) return folder;
    const lists = [manifest.dependencies, manifest.devDependencies, manifest.optionalDependencies];
    const range = String(lists.map((list) => Object(list)[name]).find(Boolean) ?? "");
    const path = /^(?:file|link|portal):(.+)/.exec(range)?.[1];
    if (path) return joinPath(folder, path);
    if (range.startsWith("workspace:"))
      return nearest(from, foldersNamed(name, project), (each) => `${each}/`)[0];
    if (range.startsWith("npm:")) return undefined;
  }
  // Outside a workspace, a folder that has a package's name is only a copy or a fixture.
  const root = foldersAbove(from).find(
    (folder) =>
      manifestIn(folder, project)?.workspaces ||
      ["pnpm-workspace.yaml", "lerna.json"].some((file) => project.has(joinPath(folder, file))),
  );
  if (root === undefined) return undefined;
  return foldersNamed(name, project).find(
    (folder) =>
      (!root || folder.startsWith(`${root}/`)) && !isTest(`${folder}/`) && !isFixture(`${folder}/`),
  );
}

function foldersNamed(name: string, project: Project): string[] {
  const byName = project.remember("packages", () => {
    const folders = new Map<unknown, string[]>();
    for (const path of project.pathsNamed("package.json")) {
      append(folders, manifestIn(folderOf(path), project)?.name, folderOf(path));
    }
    return folders;
  });
  return byName?.get(name) ?? [];
}
