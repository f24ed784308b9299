import { groupBy } from "@codelens/findings/lists";
import { anyOf, isTest } from "@codelens/git/paths";
import { baseName, folderOf, foldersAbove, joinPath, nearest } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import { excludes, isLinked } from "./workspace-links.js";

type Manifest = Partial<Record<string, unknown>>;

const SPECIFIER = /^((?:@[^/]+\/)?[^/]+)(.*)$/;

export const isDeclarationFile = (path: string) => /\.d\.[cm]?ts$/.test(path);

export function manifestIn(folder: string, project: Project): Manifest | undefined {
  return project.settings(joinPath(folder, "package.json"), (text) =>
    Object(JSON.parse(text.trim())),
  );
}

/** The range that a package asks for, by the name of each dependency. */
export const dependenciesIn = (manifest: Manifest = {}) =>
  new Map(
    [manifest.optionalDependencies, manifest.devDependencies, manifest.dependencies]
      .flatMap((list) => Object.entries(Object(list)))
      .map(([name, range]) => [name, String(range)]),
  );

const rangeOf = (name: string, folder: string, project: Project) =>
  project
    .remember(`dependencies ${folder}`, () => dependenciesIn(manifestIn(folder, project)))
    ?.get(name);

/** Whether a specifier leads into a package that a manifest around the file asks for. */
export function isDependency(specifier: string, from: string, project: Project): boolean {
  const name = SPECIFIER.exec(specifier)?.[1] ?? "";
  return packagesAbove(from, project).some((folder) => rangeOf(name, folder, project));
}

/** The files that a package in this project offers under a specifier, relative to its folder. */
export function packageTargets(specifier: string, from: string, project: Project) {
  const [, name = "", rest = ""] = SPECIFIER.exec(specifier) ?? [];
  const isInternal = specifier.startsWith("#");
  const folder = isInternal ? packagesAbove(from, project)[0] : findPackage(name, from, project);
  if (folder === undefined) return [];
  const manifest = manifestIn(folder, project) ?? {};
  const targets = isInternal
    ? mappedPaths(manifest.imports, specifier)
    : entriesOf(manifest, `.${rest}`);
  return targets.map((target) => ({ folder, target }));
}

const packagesAbove = (from: string, project: Project) =>
  foldersAbove(from).filter((folder) => manifestIn(folder, project));

/** Whether a package in this project lists its subpaths, and this is not among them. */
export function isUnlisted(specifier: string, from: string, project: Project): boolean {
  const [, name = "", rest = ""] = SPECIFIER.exec(specifier) ?? [];
  const folder = rest ? findPackage(name, from, project) : undefined;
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
  const targets = pathsIn(entry.value, entry.star);
  // Declaration files come last, since the code is what calls are after.
  return targets.sort((a, b) => Number(isDeclarationFile(a)) - Number(isDeclarationFile(b)));
}

function findPackage(name: string, from: string, project: Project): string | undefined {
  let asked: string | undefined;
  for (const folder of packagesAbove(from, project)) {
    const { name: own, version } = manifestIn(folder, project) ?? {};
    // An example inside a library may ask for a release of it.
    if (own === name) return asked && excludes(asked, version) ? undefined : folder;
    const range = rangeOf(name, folder, project) ?? "";
    asked ||= range;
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
  const workspace = { root, manifest: manifestIn(root, project) ?? {} };
  const links = (version?: unknown) =>
    !asked || isLinked({ name, range: asked, version }, workspace, project);
  // Finding a package may take every manifest in the repository.
  if (!links()) return undefined;
  const found = foldersNamed(name, project, root).find(
    (folder) => !root || folder.startsWith(`${root}/`),
  );
  return found !== undefined && links(manifestIn(found, project)?.version) ? found : undefined;
}

/** No range of versions leads to a package that only shows or tests the others. */
const isShowcase = anyOf(/(^|\/)(demos?|examples?|playgrounds?|samples?)\/./);

/**
 * A package is mostly in a folder of its name, and then the other manifests are not read.
 * With a workspace's `root`, its tests and showcases are left out.
 */
function foldersNamed(name: string, project: Project, root?: string): string[] {
  const folders = () => project.pathsNamed("package.json").map(folderOf);
  const likely = folders()
    .filter((at) => baseName(at) === baseName(name) && !isTest(`${at}/`))
    .filter((at) => manifestIn(at, project)?.name === name);
  if (likely.length > 0) return likely;
  const isOffered = (at: string) => !isShowcase(at.slice(root?.length)) && !isTest(`${at}/`);
  const byName = project.remember(`packages ${root}`, () =>
    groupBy(
      root === undefined ? folders() : folders().filter(isOffered),
      (at) => manifestIn(at, project)?.name,
    ),
  );
  return byName?.get(name) ?? [];
}

/** The entry of `table` for `name`: exact, or else by the longest prefix before a `*`. */
export function matchPattern(
  table: unknown,
  name: string,
): { value: unknown; star: string } | undefined {
  if (!table || typeof table !== "object") return undefined;
  let best: { value: unknown; star: string; length: number } | undefined;
  for (const [key, value] of Object.entries(table)) {
    if (key === name) return { value, star: "" };
    const [before = "", after] = key.split("*");
    const fits =
      after !== undefined &&
      name.length >= before.length + after.length &&
      name.startsWith(before) &&
      name.endsWith(after);
    if (!fits || before.length <= (best?.length ?? -1)) continue;
    const star = name.slice(before.length, name.length - after.length);
    best = { value, star, length: before.length };
  }
  return best;
}

const MAX_NESTING = 6;

/** Every path in a target, under whichever condition, with `*` filled in. */
export function pathsIn(target: unknown, star = "", depth = 0): string[] {
  if (typeof target === "string") return [target.split("*").join(star)];
  if (!target || typeof target !== "object" || depth > MAX_NESTING) return [];
  return Object.values(target).flatMap((each) => pathsIn(each, star, depth + 1));
}

/** The paths that a table such as `exports` or `paths` gives for a name. */
export function mappedPaths(table: unknown, name: string): string[] {
  const entry = matchPattern(table, name);
  return pathsIn(entry?.value, entry?.star);
}
