import { earlierFormsIn } from "../../compare/uses.js";
import { ENTRY_FILE } from "../../languages/languages.js";
import { typeIn } from "../../resolve/absence.js";
import { baseName, folderOf, joinPath } from "../../resolve/paths.js";
import { keyOf, type Value } from "../../resolve/values.js";
import { mismatchOf, resolveOverloads } from "../references/calls.js";
import { isExpectedToFail } from "../references/exemptions.js";
import { holderOf } from "../references/holders.js";
import { mayBeAddedElsewhere } from "./added-members.js";
import type { Mistake, Scene } from "./mistake.js";
import { foldersOfNamespace } from "./namespaces.js";
import { freeNamesIn } from "./new-uses.js";
import { isFound, mayBeBound } from "./suspects.js";
import { confirmName } from "./undefined-names.js";
import { hasIgnoredSources, mayBeAt } from "./unlisted-files.js";

/** So many of the files that hold a name are parsed, to see how they use it. */
const MAX_PRECEDENTS = 12;

/** The suspect, if nothing explains it. */
export function confirm(scene: Scene, suspect: Mistake): Mistake | undefined {
  const { now } = scene;
  const { site, line, name, written } = suspect;
  const { path } = site.file;
  const kind = suspect.kind === "module" || suspect.kind === "call" ? suspect.kind : undefined;
  const callee = suspect.kind === "call" ? suspect.callee.callee : undefined;
  const use = { kind: kind ?? (written[0] === "imports" ? "import" : "name"), name, line } as const;
  if (isExpectedToFail(now, site.file, { ...use, callee }) || workedBefore(scene, suspect))
    return undefined;
  if (suspect.kind === "call") return suspect;
  if (suspect.kind === "module")
    return suspect.places.some((place) => mayBeAt(now, place, path)) ? undefined : suspect;

  const key = `supplied ${path} ${suspect.kind} ${site.within} ${suspect.chain}`;
  if (
    now.project.remember(key, () => mayBeGenerated(scene, suspect) || hasPrecedent(scene, suspect))
  )
    return undefined;
  if (suspect.kind === "name") return confirmName(scene, suspect);
  return mayBeAddedElsewhere(scene, suspect) ? undefined : suspect;
}

/** Then the change broke it, which the other checks report. */
function workedBefore({ comparison }: Scene, suspect: Mistake): boolean {
  const { old } = comparison;
  const { written, site } = suspect;
  const before = earlierFormsIn(comparison, comparison.oldPathOf(site.file.path))(written, suspect);
  if (!before) return false;
  const chain = suspect.kind === "module" ? before.chain.slice(0, 1) : before.chain;
  const value = old.evaluate(chain, before.site, written[0] === "calls");
  if (!isFound(old, value)) {
    // A module may have passed on a name of a dependency.
    const holder = suspect.kind === "member" ? holderOf(old, before) : undefined;
    const file = holder && "module" in holder ? old.project.file(holder.module) : undefined;
    return file?.exported.has(suspect.name) === true;
  }
  if (suspect.kind !== "call") return true;
  const overloads = resolveOverloads(old, value, chain, before.site);
  return overloads !== undefined && !mismatchOf(overloads, suspect.call);
}

/** Whether the name may be in a file that git does not have, or that is not read. */
function mayBeGenerated({ comparison, now }: Scene, suspect: Mistake): boolean {
  const { site, name } = suspect;
  const { path, language } = site.file;
  const holder = suspect.kind === "member" ? suspect.holder : undefined;
  if (holder && "module" in holder)
    return (
      language.rules.submodule !== undefined &&
      ENTRY_FILE.test(baseName(holder.module)) &&
      mayBeAt(now, joinPath(folderOf(holder.module), name), path)
    );
  const type = holder && typeIn(holder);
  if (language.rules.sharesFolder) {
    const folder =
      holder && "folder" in holder ? holder.folder : folderOf((type ?? site).file.path);
    return hasIgnoredSources(now, folder, path);
  }
  const { generatedFrom } = language.references?.newCode ?? {};
  if (type) return false;
  const folders =
    holder && "namespace" in holder
      ? foldersOfNamespace(comparison, now, holder.namespace, site.file)
      : [];
  return (
    folders.some((folder) => now.project.hasFolder(joinPath(folder, name))) ||
    (generatedFrom !== undefined &&
      comparison.filesWith([name], generatedFrom).get(name)?.length !== 0)
  );
}

function identityOf(holder: Value | undefined): string | undefined {
  const type = holder && typeIn(holder);
  if (!holder || type) return type && keyOf(type);
  if ("module" in holder) return holder.module;
  return "folder" in holder ? holder.folder : "namespace" in holder ? holder.namespace : undefined;
}

/** Whether code that the change leaves alone relies on the same name, so that something has to supply it. */
function hasPrecedent({ comparison, now, hits }: Scene, suspect: Mistake): boolean {
  const { name, site } = suspect;
  const { rules } = site.file.language;
  const isNear = (path: string) =>
    suspect.kind === "member" ||
    !(rules.sharesFolder || rules.hasGlobalNames) ||
    folderOf(path) === folderOf(site.file.path);
  const others = (hits.get(name) ?? [])
    .filter((path) => !comparison.isChanged(path) && isNear(path))
    .filter((path) => now.project.languageOf(path)?.rules === rules)
    .slice(0, MAX_PRECEDENTS);
  return others.some((path) => {
    const [file, facts] = [now.project.file(path), now.facts(path)];
    if (!file || !facts) return false;
    return (suspect.kind === "member" ? facts.uses : freeNamesIn(facts)).some(
      ([kind, within, chain]) => {
        const use = { chain, site: { file, within } };
        if (chain.at(-1) !== name || isFound(now, now.evaluate(chain, use.site, kind === "calls")))
          return false;
        return suspect.kind === "member"
          ? identityOf(holderOf(now, use)) === identityOf(suspect.holder)
          : !mayBeBound(now, file, name);
      },
    );
  });
}
