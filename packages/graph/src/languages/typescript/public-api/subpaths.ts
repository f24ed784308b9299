import { isShipped } from "../../../api/audience.js";
import { joinPath } from "../../../resolve/paths.js";
import type { Snapshot } from "../../../resolve/snapshot.js";
import { rules } from "../imports.js";
import { matchPattern, pathsIn } from "../patterns.js";
import { sourceTargets } from "../tsconfig.js";
import type { Manifest } from "./manifest.js";

const SCRIPT = /(\.d)?\.[cm]?[jt]sx?$/;

/** A package on one side of the change. */
export interface Located extends Manifest {
  folder: string;
  snapshot: Snapshot;
}

export function targetsOf({ subpaths }: Manifest, subpath: string): string[] {
  const entry = matchPattern(subpaths, subpath);
  return pathsIn(entry?.value, entry?.star);
}

/** The files in the repository that a subpath is built from. */
export function sourcesOf(located: Located, subpath: string): string[] {
  const { folder, snapshot } = located;
  const { project } = snapshot;
  const sources = targetsOf(located, subpath).flatMap((target) => {
    if (/\.\w+$/.test(target) && !SCRIPT.test(target)) return [];
    const own = joinPath(folder, target);
    const guesses = [
      ...(project.has(own) ? [own] : []),
      ...sourceTargets(folder, target, project),
      own,
      // A bundler names its output as it likes.
      joinPath(folder, "src", subpath),
    ];
    for (const guess of guesses) {
      const found = rules.module(`./${guess}`, "package.json", project);
      if (found && "module" in found && SCRIPT.test(found.module) && isShipped(found.module))
        return found.module;
    }
    return [];
  });
  return [...new Set(sources)];
}

/** Subpaths that say they are not for users, or that merely open the package's files. */
const UNOFFICIAL =
  /\/(_|(internals?|private|unstable|experimental)\b)|^\.\/(dist|lib|src|build)\/.*\*/;

/** The public subpaths. A pattern gives one for each of `paths` that it fits. */
export function subpathsOf(located: Located, paths: string[]): string[] {
  const { folder, snapshot, subpaths } = located;
  const all = Object.entries(subpaths).flatMap(([key, value]) => {
    if (UNOFFICIAL.test(key) || key.endsWith("/")) return [];
    if (!key.includes("*")) return key;
    return pathsIn(value, "*").flatMap((target) => {
      if (target === "./*") return [];
      const patterns = [
        ...sourceTargets(folder, target, snapshot.project).slice(0, 2),
        joinPath(folder, target),
      ];
      const table = Object.fromEntries(patterns.map((each) => [each.replace(SCRIPT, ""), true]));
      return paths.flatMap((path) => {
        const star = SCRIPT.test(path) && matchPattern(table, path.replace(SCRIPT, ""))?.star;
        return star ? key.split("*").join(star) : [];
      });
    });
  });
  return [...new Set(all)].filter(
    (subpath) => !UNOFFICIAL.test(subpath) && targetsOf(located, subpath).length > 0,
  );
}
