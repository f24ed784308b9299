import type { Comparison } from "../../compare/comparison.js";
import { renamedTo } from "../../compare/successors.js";
import type { Reference } from "../../compare/uses.js";
import { isCallable, isDistinctive, MODULE } from "../../facts/facts.js";
import { BUILD_FILE } from "../../languages/languages.js";
import { implicitTypeOf } from "../../resolve/free-names.js";
import { fullName } from "../../resolve/names.js";
import { namespacesAround, wildcardNamesOf } from "../../resolve/namespaces.js";
import { baseName, folderOf } from "../../resolve/paths.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { hierarchyOf } from "../../resolve/types.js";
import { definitionsAround, type Entity, type Site } from "../../resolve/values.js";
import { hasWord } from "../../resolve/word-pattern.js";
import type { Context } from "./break.js";
import { type Certainty, certaintyOfLoss, weakest } from "./certainty.js";

/** Where names are global, one that is not found reads as a namespace. */
export function certaintyOfLostGlobal(
  context: Context,
  was: Entity,
  use: Reference,
  before: Reference,
): Certainty {
  const { kind, name, receiver } = was.definition;
  const { chain, site } = use;
  const isBare = chain.length === 1;
  if (isBare && site.file.language.references?.isBuiltIn(chain[0] ?? name)) return undefined;
  // A library may have an extension of the same name.
  if (receiver && chain[0] !== MODULE) return undefined;
  if (mayBeUnread(context, was)) return undefined;
  const isMember = kind === "method" || kind === "field";
  const own = isMember
    ? ofMember(context, was, use, before)
    : ofDefinition(context, was, isBare ? site : undefined);
  return isBare && own ? weakest([own, despiteWildcards(context, was, site, before.site)]) : own;
}

/** Whether a changed file may define the name where it was not understood. */
function mayBeUnread(
  { now, files, comparison }: Context,
  { definition: { name } }: Entity,
): boolean {
  const hides = (path: string) => {
    const [file, text] = [now.project.file(path), now.text(path)];
    if (!file || !hasWord(text, name)) return false;
    return !now.isWhole(path) || file.language.references?.mayExport?.(file, text, name);
  };
  const ask = () => files.some((path) => comparison.isChanged(path) && hides(path));
  return now.project.remember(`unread ${name}`, ask) !== false;
}

const typesAround = (side: Snapshot, site: Site) =>
  [...definitionsAround(site)].flatMap((each) => implicitTypeOf(side, each) ?? []);

function ofMember(context: Context, was: Entity, use: Reference, before: Reference): Certainty {
  const { old, now } = context;
  // Otherwise what holds it is gone, and that is a use of its own.
  if (use.chain.length > 1) return undefined;
  const [earlier, types] = [typesAround(old, before.site), typesAround(now, use.site)];
  if (types[0] && mayBeMixedIn(now, was, types[0])) return undefined;
  const name = use.chain[0] ?? "";
  return weakest(
    types.map((instance, depth) => {
      const holder = earlier[depth] && { instance: earlier[depth] };
      return certaintyOfLoss(context, was, name, { now: { instance }, old: holder });
    }),
  );
}

/** With no compiler to object, a method can call one that only a subclass or another mixin has. */
function mayBeMixedIn(now: Snapshot, { file, definition }: Entity, type: Entity): boolean {
  if (!file.language.references?.isDynamic) return false;
  return now.project.definitionsNamed(definition.name, file.language.rules).some((namesake) => {
    const owner = namesake.file.all[namesake.definition.parent ?? -1];
    return (
      !owner ||
      [type, owner].some((each) => each.definition.kind !== "class") ||
      hierarchyOf(now, owner).some((each) => fullName(each) === fullName(type))
    );
  });
}

/** A type, or a function or constant of a namespace. `site` is set where it is named bare. */
function ofDefinition(context: Context, was: Entity, site: Site | undefined): Certainty {
  const { now, comparison } = context;
  const { path, namespace, language } = was.file;
  const { kind, name } = was.definition;
  if (language.isOwnDefinition) {
    // A function outside any class may be one of a library's language, and a folder makes a namespace.
    if (isCallable(kind) || kind === "namespace") return undefined;
    if (!language.isOwnDefinition(was.definition, path)) return undefined;
    if (now.project.hasFolder(path.replace(/\.\w+$/, ""))) return undefined;
    if (gainsDependency(comparison)) return renamedTo(comparison, was) && "certain";
    // A constant is also found through modules that are mixed in at run time.
    const hasNamesake = now.project.definitionsNamed(name, language.rules).length > 0;
    return site && hasNamesake ? "likely" : "certain";
  }
  // A name in no namespace may be one of the runtime's own.
  if (namespace === undefined && !language.namespaceKeyword) return undefined;
  return mayBeInstalled(comparison, path) ? undefined : "certain";
}

function despiteWildcards(context: Context, was: Entity, site: Site, earlier: Site): Certainty {
  const { old, now, comparison } = context;
  const { name, kind } = was.definition;
  const [root] = (site.file.namespace ?? was.file.namespace ?? "").split(".");
  // The project's own have been searched.
  const outside = wildcardNamesOf(now, site.file).filter((each) => each.split(".")[0] !== root);
  const before = new Set(wildcardNamesOf(old, earlier.file));
  if (outside.some((each) => !before.has(each))) return undefined;
  if (outside.length === 0 || kind === "method" || kind === "field") return "certain";
  const livesOn =
    renamedTo(comparison, was) ?? now.project.definitionsNamed(name, was.file.language.rules)[0];
  if (livesOn) return "certain";
  if (gainsDependency(comparison)) return isDistinctive(name) ? "likely" : undefined;
  // A name of a namespace around the use hid any other. One from a wildcard would have clashed with it.
  return namespacesAround(earlier).includes(was.file.namespace ?? "") ? "likely" : "certain";
}

/** Whether the file went with its whole folder, which may now be a dependency. */
export function mayBeInstalled(comparison: Comparison, path: string): boolean {
  const { now, differing } = comparison;
  return (
    now.project.pathsIn(folderOf(path)).length === 0 &&
    !differing.some(({ oldPath }) => oldPath === path) &&
    gainsDependency(comparison)
  );
}

/** A manifest outside the reviewed paths has no hunks to tell by. */
const gainsDependency = (comparison: Comparison) =>
  comparison.keep("gains dependency", () =>
    comparison.differing.some(
      ({ path, hunks }) =>
        isManifest(path) &&
        (hunks?.some(({ lines }) => lines.some(({ kind }) => kind === "added")) ?? true),
    ),
  );

const isManifest = (path: string) =>
  BUILD_FILE.test(baseName(path)) ||
  /(^|\/)(composer\.json|Gemfile|\.gitmodules)$|\.(\w+proj|props|toml|gemspec)$/.test(path);
