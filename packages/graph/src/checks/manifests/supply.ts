import type { Comparison } from "../../compare/comparison.js";
import type { Dependency, Ecosystem, Import } from "../../manifests/ecosystem.js";
import { folderOf } from "../../resolve/paths.js";
import {
  declaredIn,
  isProjectFile,
  locksOf,
  type ManifestChange,
  textOf,
} from "./manifest-changes.js";

export const scopeOf = (ecosystem: Ecosystem, manifest: string) =>
  ecosystem.scopeOf?.(manifest) ?? folderOf(manifest);

export const isBelow = (path: string, folder: string) => !folder || path.startsWith(`${folder}/`);

/** Whether an imported module is `root`, or lies below it. */
export function isWithin({ separator }: Ecosystem, module: string, root: string): boolean {
  const [a, b] = [module.toLowerCase(), root.toLowerCase()];
  return a === b || (separator !== undefined && a.startsWith(b + separator));
}

interface Orphan {
  dependency: Dependency;
  path: string;
  use: Import;
}

type Supply = "supplied" | "doubtful" | "gone";

/** Whether an import still gets what a removed dependency gave it. */
export function supplyOf(comparison: Comparison, change: ManifestChange, orphan: Orphan): Supply {
  const { dependency, path, use } = orphan;
  const manifests = manifestsOf(comparison, change.ecosystem);
  const above = manifests.filter((each) => isBelow(path, each.scope));
  const { line, statement, ...meaning } = use;
  const key = JSON.stringify([
    change.ecosystem.name,
    change.file.path,
    dependency.name,
    above.map(({ scope }) => scope),
    meaning,
  ]);
  return (
    comparison.once(key, () => judge(comparison, change, orphan, { manifests, above })) ??
    "supplied"
  );
}

function judge(
  comparison: Comparison,
  change: ManifestChange,
  { dependency, use }: Orphan,
  { manifests, above }: Record<"manifests" | "above", Manifest[]>,
): Supply {
  const { ecosystem, file } = change;
  const scope = scopeOf(ecosystem, file.path);
  if (above.some(({ dependencies }) => !dependencies)) return "supplied";
  if (ecosystem.isNearestOnly && above.some((each) => each.scope.length > scope.length))
    return "supplied";

  const locks = locksOf(comparison, "new", change).map(({ lock }) => lock);
  const isStrict = ecosystem.isStrict?.(textOf(comparison, "new", file.path) ?? "");
  // A module that was published apart is not in the same version of the module above it.
  const isParent = ({ name, range }: Dependency) =>
    isStrict &&
    isWithin(ecosystem, dependency.name, name) &&
    change.before.some((each) => each.name === name && each.range === range);
  const supplies = ({ dependencies = [] }: Manifest) =>
    dependencies.some(
      (kept) =>
        kept.name === dependency.name ||
        (!isParent(kept) &&
          ecosystem
            .modulesOf(kept, locks[0])
            .some((root) => isWithin(ecosystem, use.module, root))) ||
        ecosystem.mayStandIn?.(kept, dependency, use),
    );
  const visible = ecosystem.isNearestOnly ? above.filter((each) => each.scope === scope) : above;
  if ((ecosystem.isTransitive ? manifests : visible).some(supplies)) return "supplied";
  const isNeeded = locks.map((lock) => lock.isNeededByOthers?.(dependency.name));
  if (ecosystem.isTransitive && isNeeded.includes(true)) return "supplied";

  // With no lock to read, a guess at what usually comes along anyway is worth nothing.
  if (use.isGuess) return ecosystem.isTransitive && locks.length === 0 ? "supplied" : "doubtful";
  if (isStrict) return "gone";
  // A lock that was not updated does not show what the new dependencies bring along.
  const isLockCurrent = locks.every((lock) =>
    visible.every(({ dependencies = [] }) =>
      dependencies.every((each) => !each.isNew || lock.has(each, () => true)),
    ),
  );
  const isAbsent = isNeeded.length > 0 && isNeeded.every((each) => each === false) && isLockCurrent;
  return isAbsent && !dependency.isLocal && !manifests.some(supplies) ? "gone" : "doubtful";
}

interface Manifest {
  scope: string;
  /** Absent if it cannot be read. */
  dependencies?: (Dependency & { isNew: boolean })[];
}

/** All of an ecosystem's manifests on the new side. */
function manifestsOf(comparison: Comparison, ecosystem: Ecosystem): Manifest[] {
  const read = (path: string): Manifest => {
    const isOld = comparison.old.project.has(path);
    const known = new Set(
      isOld ? declaredIn(comparison, "old", ecosystem, path)?.map(({ name }) => name) : [],
    );
    const dependencies = declaredIn(comparison, "new", ecosystem, path);
    return {
      scope: scopeOf(ecosystem, path),
      dependencies: dependencies?.map((each) => ({ ...each, isNew: !known.has(each.name) })),
    };
  };
  const all = comparison.once(`manifests ${ecosystem.name}`, () =>
    comparison.now.paths
      .filter((path) => ecosystem.manifest.test(path) && isProjectFile(path))
      .map(read),
  );
  return all ?? [];
}
