import type { Rules } from "../../resolve/language.js";
import { folderOf, joinPath, nearest } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";

const moduleName = (text: string) => /^[ \t\uFEFF]*module\s+"?([^\s"]+)/m.exec(text)?.[1];

function modulesOf(project: Project) {
  return project.pathsNamed("go.mod").flatMap((path) => {
    const name = project.settings(path, moduleName);
    return name ? [{ name, path }] : [];
  });
}

export const rules: Rules = {
  module(specifier, from, project) {
    const modules = project.remember("go modules", () => modulesOf(project)) ?? [];
    const fitting = modules.filter(({ name }) => `${specifier}/`.startsWith(`${name}/`));
    const longest = Math.max(...fitting.map(({ name }) => name.length));
    const [module] = nearest(
      from,
      fitting.filter(({ name }) => name.length === longest),
      ({ path }) => path,
    );
    return (
      module && { folder: joinPath(folderOf(module.path), specifier.slice(module.name.length)) }
    );
  },
  canSee(from, path, _definition, project) {
    if (!path.endsWith("_test.go")) return true;
    // A package's tests are no part of it, and those in `package x_test` are a package of their own.
    const isOutsideTest = (file: string) => project.file(file)?.namespace?.endsWith("_test");
    return (
      from.endsWith("_test.go") &&
      folderOf(from) === folderOf(path) &&
      (isOutsideTest(from) || !isOutsideTest(path)) === true
    );
  },
  sharesFolder: true,
};
