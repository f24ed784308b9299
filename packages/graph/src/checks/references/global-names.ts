import type { Reference } from "../../compare/uses.js";
import { BUILD_FILE } from "../../languages/languages.js";
import { baseName, folderOf } from "../../resolve/paths.js";
import type { Entity } from "../../resolve/values.js";
import type { Context } from "./break.js";
import { classesAround } from "./calls.js";
import { type Certainty, certaintyOfLoss, weakest } from "./certainty.js";

/** Where names are global, one that is not found reads as a namespace. */
export function certaintyOfLostGlobal(
  context: Context,
  was: Entity,
  { chain, site }: Reference,
  before: Reference,
): Certainty {
  const { kind, name, parent } = was.definition;
  const { file } = site;
  const isBare = chain.length === 1;
  if (isBare && file.language.references?.isBuiltIn(name)) return undefined;
  const wildcards = new Set(before.site.file.wildcards.map(([, source]) => String(source)));
  if (isBare && file.wildcards.some(([, source]) => !wildcards.has(String(source))))
    return undefined;
  // A wildcard that was there before was not where the name came from, but may have it too.
  const despiteWildcards = isBare && file.wildcards.length > 0 ? "likely" : "certain";

  if (parent !== undefined) {
    if (!isBare || kind !== "method") return undefined;
    const earlier = classesAround(before.site);
    const inClasses = classesAround(site).map((instance, depth) => {
      const old = earlier[depth] && { instance: earlier[depth] };
      return certaintyOfLoss(context, was, name, { now: { instance }, old });
    });
    return weakest([despiteWildcards, ...inClasses]);
  }
  const { project } = context.now;
  const { differing } = context.comparison;
  const { path, namespace } = was.file;
  if (namespace === undefined) return undefined;
  if (project.has(path)) return context.now.isWhole(path) ? despiteWildcards : undefined;
  const isWholePackage =
    project.pathsIn(folderOf(path)).length === 0 &&
    !differing.some(({ oldPath }) => oldPath === path);
  // A whole package that left the repository may now be a dependency.
  const mayBeInstalled = isWholePackage && differing.some((each) => isManifest(each.path));
  return mayBeInstalled ? undefined : despiteWildcards;
}

const isManifest = (path: string) =>
  BUILD_FILE.test(baseName(path)) || /(^|\/)composer\.json$|\.(\w+proj|toml)$/.test(path);
