import { append } from "@codelens/findings/lists";
import { isFixture } from "@codelens/git/paths";
import type { Rules } from "../../resolve/language.js";
import { baseName, folderOf, foldersAbove, joinPath, nearest } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import type { Value } from "../../resolve/values.js";

const INIT = "__init__.py";

export const rules: Rules = {
  module(specifier, from, project) {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const parts = specifier.slice(dots).split(".");
    if (dots > 0)
      return moduleAt(joinPath(folderOf(from), "../".repeat(dots - 1), ...parts), project);
    return project.remember(`python ${folderOf(from)} ${specifier}`, () => {
      const roots = [
        ...rootsAbove(from, project),
        ...nearest(from, packageRoots(parts[0] ?? "", project), (root) => `${root}/`),
      ];
      const found = roots.flatMap((root) => moduleAt(joinPath(root, ...parts), project) ?? []);
      // A real module anywhere comes before a folder that only has its name.
      return found.find(({ module }) => project.has(module)) ?? found[0];
    });
  },
  submodule: (module, name, project): Value | undefined =>
    baseName(module).startsWith("__init__.")
      ? moduleAt(joinPath(folderOf(module), name), project)
      : undefined,
  passesWildcard: (name) => !name.startsWith("_"),
  constructorName: "__init__",
};

function moduleAt(path: string, project: Project): { module: string } | undefined {
  const init = joinPath(path, INIT);
  const found = project.moduleAmong([init, `${path}.py`, `${init}i`, `${path}.pyi`]);
  return found ?? (project.hasFolder(path) ? { module: init } : undefined);
}

/** The folders that may be on the import path: those above the file's outermost package. */
function rootsAbove(from: string, project: Project): string[] {
  const above = foldersAbove(from);
  const outermost = above.findLastIndex(
    (folder) => folder !== "" && project.has(joinPath(folder, INIT)),
  );
  return above.slice(outermost + 1).flatMap((folder) => [folder, joinPath(folder, "src")]);
}

/** The folders that hold a top-level package of this name, as in a repository of several projects. */
function packageRoots(name: string, project: Project): string[] {
  const byName = project.remember("python packages", () => {
    const inits = new Set(project.pathsNamed(INIT));
    const roots = new Map<string, string[]>();
    for (const init of inits) {
      const folder = folderOf(init);
      const isNested = foldersAbove(folder).some(
        (above) => above !== "" && inits.has(joinPath(above, INIT)),
      );
      if (!isNested && !isFixture(init)) append(roots, baseName(folder), folderOf(folder));
    }
    return roots;
  });
  return byName?.get(name) ?? [];
}
