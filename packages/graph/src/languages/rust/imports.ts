import { parse } from "smol-toml";
import type { Rules } from "../../resolve/language.js";
import { baseName, folderOf, foldersAbove, joinPath, nearest } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import { definitionsAround, type Site, type Value } from "../../resolve/values.js";

const ROOTS = ["lib.rs", "main.rs"];

/** Each file directly in these folders is a crate of its own. */
const isCrateRoot = (path: string) =>
  ROOTS.includes(baseName(path)) ||
  /(^|\/)(build\.rs|(src\/bin|(?<!src\/)(tests|examples|benches))\/(?!mod\.rs)[^/]+)$/.test(path);

function parentOf(path: string, project: Project): string | undefined {
  if (isCrateRoot(path)) return undefined;
  const folder = baseName(path) === "mod.rs" ? folderOf(folderOf(path)) : folderOf(path);
  const candidates = [
    `${folder}.rs`,
    ...["mod.rs", ...ROOTS].map((name) => joinPath(folder, name)),
  ];
  return project.moduleAmong(candidates)?.module;
}

function crateOf(path: string, project: Project): Value | undefined {
  if (isCrateRoot(path)) return { module: path };
  const beside = joinPath(folderOf(path), `${baseName(folderOf(path))}.rs`);
  const roots = foldersAbove(path).flatMap((folder) => ROOTS.map((name) => joinPath(folder, name)));
  return project.moduleAmong([...roots, beside]);
}

function libraries(project: Project) {
  return project.pathsNamed("Cargo.toml").flatMap((path) => {
    const manifest = project.settings(path, parse);
    const lib = Object(manifest?.lib);
    const name = lib.name ?? Object(manifest?.package).name;
    const root = joinPath(folderOf(path), String(lib.path ?? "src/lib.rs"));
    return typeof name === "string" ? [{ name: name.replaceAll("-", "_"), root }] : [];
  });
}

/** The module `levels` out from a place, where `mod x { … }` counts as one. */
function moduleAround(site: Site, levels: 0 | 1, project: Project): Value | undefined {
  const inline = [...definitionsAround(site)].filter(
    (each) => each.definition.kind === "namespace",
  );
  const symbol = inline[levels];
  if (symbol) return { symbols: [symbol] };
  const module = inline.length >= levels ? site.file.path : parentOf(site.file.path, project);
  return module === undefined ? undefined : { module };
}

export const rules: Rules = {
  module(name, from, project) {
    if (name.endsWith(".rs")) return project.moduleAmong([joinPath(folderOf(from), name)]);
    const ownsFolder = isCrateRoot(from) || baseName(from) === "mod.rs";
    const base = joinPath(ownsFolder ? folderOf(from) : from.slice(0, -".rs".length), name);
    return project.moduleAmong([`${base}.rs`, `${base}/mod.rs`]);
  },
  submodule(module, name, project) {
    // A file in `tests` may be a module of the one beside it, and not a crate.
    if (isCrateRoot(module) && baseName(folderOf(module)) === "tests")
      return project.moduleAmong([joinPath(folderOf(module), `${name}.rs`)]);
    const parent = name === "super" ? parentOf(module, project) : undefined;
    return parent === undefined ? undefined : { module: parent };
  },
  freeName(name, site, project) {
    if (name === "crate") return crateOf(site.file.path, project);
    if (name === "self" || name === "super")
      return moduleAround(site, name === "self" ? 0 : 1, project);
    const crates = project.remember("crates", () => libraries(project)) ?? [];
    const roots = crates.filter((each) => each.name === name).map(({ root }) => root);
    return project.moduleAmong(nearest(site.file.path, roots));
  },
  hasOpenTypes: true,
  transparentMethods: [
    "unwrap",
    "expect",
    "clone",
    "iter",
    "iter_mut",
    "into_iter",
    "as_ref",
    "as_mut",
    "borrow",
    "borrow_mut",
    "lock",
    "to_owned",
    "map_err",
    "context",
  ],
};
