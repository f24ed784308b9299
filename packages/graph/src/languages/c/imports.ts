import { isClassLike, MODULE } from "../../facts/facts.js";
import type { Rules } from "../../resolve/language.js";
import { baseName, folderOf, joinPath, nearest } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";

function findHeader(specifier: string, from: string, project: Project): string | undefined {
  const beside = joinPath(folderOf(from), specifier);
  if (project.has(beside)) return beside;
  // The include path is a build setting. A bare name is sought only where that usually points.
  const fitting = project.pathsNamed(baseName(specifier)).filter((path) => {
    if (!`/${path}`.endsWith(`/${specifier}`)) return false;
    const root = path.slice(0, -specifier.length);
    return (
      specifier.includes("/") ||
      from.startsWith(root) ||
      /(^|\/)(include|inc|src|lib)\/$/.test(root)
    );
  });
  return nearest(from, fitting)[0];
}

/** The file and all that it includes, directly or not. */
function includedBy(from: string, project: Project): Set<string> {
  const paths = new Set([from]);
  for (const path of paths) {
    const direct = project.remember(`includes ${path}`, () =>
      (project.file(path)?.wildcards ?? []).flatMap(
        ([, [head = "", ...steps]]) =>
          (head[0] === MODULE && steps.length === 0 && findHeader(head.slice(1), path, project)) ||
          [],
      ),
    );
    for (const header of direct ?? []) paths.add(header);
  }
  return paths;
}

export const rules: Rules = {
  module(specifier, from, project) {
    if (specifier === "") return { namespace: "" };
    const module = findHeader(specifier, from, project);
    return module ? { module } : undefined;
  },
  canSee(from, path, { kind, exported, isDeclaration }, project) {
    // The linker finds a function or variable in any file. All else has to be included.
    const isLinked =
      exported &&
      !isDeclaration &&
      kind !== "macro" &&
      !/\.h\w*$/.test(path) &&
      ["function", "method", "variable"].includes(kind);
    // A header that forward-declares a class may be included beside the one that defines it.
    const isForwardDeclared = isClassLike(kind) && /\.h\w*$/.test(path) && /\.h\w*$/.test(from);
    return (
      isLinked ||
      isForwardDeclared ||
      kind === "namespace" ||
      Boolean(project.remember(`included ${from}`, () => includedBy(from, project))?.has(path))
    );
  },
  isImplementationFile: (path) => /\.c\w*$/.test(path),
  hasGlobalNames: true,
  hasImplicitSelf: true,
  hasOpenTypes: true,
  transparentMethods: ["get"],
  constructorName: true,
};
