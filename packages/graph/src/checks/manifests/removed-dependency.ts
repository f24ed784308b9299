import { uniqueBy } from "@codelens/findings/lists";
import { isTest } from "@codelens/git/paths";
import type { Check, Comparison } from "../../compare/comparison.js";
import { oldPathOf } from "../../compare/file-changes.js";
import { languageOf } from "../../languages/languages.js";
import type { Dependency, Ecosystem, Import } from "../../manifests/ecosystem.js";
import { changedDependencies } from "./cause.js";

import {
  changedLineOf,
  isProjectFile,
  locksOf,
  type ManifestChange,
  manifestChanges,
  textOf,
} from "./manifest-changes.js";
import { isBelow, isWithin, scopeOf, supplyOf } from "./supply.js";

/** A dependency that left its manifest, and that a file still imports. */
export const removedDependency: Check = {
  rule: "broken-reference",
  activity: "The search for imports of removed dependencies",
  run(comparison) {
    const changes = manifestChanges(comparison).filter(({ removed }) => removed.length > 0);
    const findings = changes.flatMap((change) =>
      importsOfRemoved(comparison, change).flatMap(({ dependency, path, use }) => {
        const supply = supplyOf(comparison, change, { dependency, path, use });
        if (supply === "supplied") return [];
        const { name } = dependency;
        const manifest = change.file.path;
        const outcome =
          supply === "gone"
            ? "Nothing else supplies it, so this fails after a clean install."
            : "This works only as long as something else happens to bring it along.";
        return {
          ...(supply === "gone"
            ? ({ severity: "high" } as const)
            : ({ severity: "medium", rule: "leftover-name", subject: name } as const)),
          file: path,
          line: use.line,
          title: `\`${name}\` is no longer a dependency`,
          explanation: `The change removes \`${name}\` from ${manifest}. ${outcome}`,
          recommendation: "Stop using it here, or declare it again.",
          evidence: [
            {
              file: manifest,
              line: changedLineOf(change.file, name, "removed")?.oldLine || 1,
              side: "old" as const,
              note: "Where it was declared",
            },
          ],
          edit: changedDependencies(change, [name], name),
        };
      }),
    );
    // Two manifests may have lost it, and one statement may import several of its modules.
    return uniqueBy(findings, ({ file, line, title }) => `${file} ${line} ${title}`);
  },
};

/** A manifest that moved or went says something only where another takes its place. */
function isStillServed(comparison: Comparison, { ecosystem, file }: ManifestChange, scope: string) {
  if (file.status === "modified") return true;
  // A compiled list also holds what the project never asked for.
  const heading = textOf(comparison, "old", oldPathOf(file))?.slice(0, 200) ?? "";
  const takesOver = (path: string) =>
    ecosystem.manifest.test(path) && scopeOf(ecosystem, path) === scope;
  return !/auto-?generated/i.test(heading) && comparison.now.paths.some(takesOver);
}

function importsOfRemoved(comparison: Comparison, change: ManifestChange) {
  const { ecosystem, file, removed } = change;
  const { extensions, separator } = ecosystem;
  const scope = scopeOf(ecosystem, oldPathOf(file));
  if (!isStillServed(comparison, change, scope)) return [];
  const [locked] = locksOf(comparison, "old", change);
  const modules = removed.flatMap((dependency) =>
    ecosystem.modulesOf(dependency, locked?.lock).map((module) => ({
      dependency,
      module,
      // A statement may split the name, as in `from a import b`.
      word: separator
        ? (module.split(separator).sort((a, b) => b.length - a.length)[0] ?? module)
        : module,
    })),
  );
  const holders = comparison.filesWith(new Set(modules.map(({ word }) => word)), extensions);
  return modules.flatMap(({ dependency, module, word }) => {
    const below = modules.filter(
      (other) => other.module.length > module.length && isWithin(ecosystem, other.module, module),
    );
    const isOfModule = (use: Import) =>
      isWithin(ecosystem, use.module, module) &&
      !below.some((other) => isWithin(ecosystem, use.module, other.module));
    const paths = (holders.get(word) ?? []).filter(isProjectFile);
    const found = paths
      .filter((path) => isBelow(path, scope))
      .flatMap((path) => {
        const uses = importsOf(comparison, ecosystem, path).filter(isOfModule);
        // A file that guards one import of it knows that it may be missing.
        if (uses.some(({ isOptional }) => isOptional)) return [];
        const isOwn = (use: Import) =>
          isOwnModule(comparison, dependency, path, [module, use.module]);
        return uses.filter((use) => !isOwn(use)).map((use) => ({ dependency, path, use }));
      });
    const isDefined = (path: string) =>
      ecosystem.defines?.(textOf(comparison, "new", path) ?? "", path, module);
    return found.length > 0 && paths.some(isDefined) ? [] : found;
  });
}

function importsOf(comparison: Comparison, ecosystem: Ecosystem, path: string) {
  const text = textOf(comparison, "new", path);
  if (text === undefined) return [];
  return comparison.keep(`imports ${ecosystem.name} ${path}`, () => {
    const optional = linesInBlocks(text, ecosystem.optionalBlock);
    return ecosystem
      .importsIn(text, path)
      .map((use) => ({ ...use, isOptional: optional.has(use.line) }));
  });
}

/** The lines that match `heading`, and those indented below them. */
function linesInBlocks(text: string, heading: RegExp | undefined): Set<number> {
  const inside = new Set<number>();
  let depth = Infinity;
  for (const [index, line] of (heading ? text.split("\n") : []).entries()) {
    const indent = line.search(/\S/);
    if (indent >= 0 && indent <= depth) depth = heading?.test(line) ? indent : Infinity;
    if (depth < Infinity) inside.add(index + 1);
  }
  return inside;
}

/** The project may have taken the code in, or given the name to a module of its own. */
function isOwnModule(
  { now }: Comparison,
  { isLocal }: Dependency,
  path: string,
  modules: string[],
): boolean {
  // A package of the workspace is always in the project. Only test runners tend to find it undeclared.
  if (isLocal) return isTest(path);
  const rules = languageOf(path)?.language.rules;
  if (!rules || rules.hasGlobalNames) return false;
  return modules.some((module) => {
    const found = rules.module(module, path, now.project);
    return (
      found !== undefined &&
      "module" in found &&
      (rules.sharesFolder || now.project.has(found.module))
    );
  });
}
