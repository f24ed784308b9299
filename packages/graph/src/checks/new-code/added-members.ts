import { isClassLike } from "../../facts/facts.js";
import { isSurelyAbsent, typeIn } from "../../resolve/absence.js";
import { hierarchyOf } from "../../resolve/types.js";
import type { Entity } from "../../resolve/values.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { isOwnMember, mayBeNarrowed } from "../references/exemptions.js";
import { type Mistake, receiverOf, type Scene, wantedBy } from "./mistake.js";
import { ownFilesWith } from "./new-files.js";

/** With more files than this to look through, a member is taken to be there. */
const MAX_FILES = 200;
const IS_INCOMPLETE = /Mixin|Base|Abstract/;

/** Whether code outside a type or module may give it a member, or the value may be of a narrower type. */
export function mayBeAddedElsewhere(scene: Scene, suspect: Mistake & { kind: "member" }): boolean {
  const { now, hits } = scene;
  const { name, holder, site, chain, line, written } = suspect;
  const { isDynamic, narrowsTypes, mayAddMembers } = site.file.language.references ?? {};
  const files = hits.get(name) ?? [];
  if (isDynamic) {
    const word = wordPattern(name);
    const assigns = new RegExp(
      `(?<!\\bself|\\bthis)\\.${word}\\s*=[^=]|[\\w\\])], ["']${word}["'],|\\[["']${word}["']\\] =[^=]`,
    );
    const isAssigned = () => files.some((path) => assigns.test(now.text(path)));
    if (now.project.remember(`assigned ${name}`, isAssigned)) return true;
  }
  const type = typeIn(holder);
  if (!type) return false;
  const isOwn = isOwnMember(chain);
  const isOfClassItself = "symbols" in holder && !isOwn;
  if (!isOfClassItself && mayBeNarrowed(now, site, line, receiverOf(now, suspect))) return true;

  if (mayAddMembers) {
    if (files.length > MAX_FILES) return true;
    const ancestors = new Set(hierarchyOf(now, type).map(({ definition }) => definition.name));
    const owners = files.flatMap((path) => {
      const all = now.project.file(path)?.all ?? [];
      return all.flatMap(
        ({ definition }) => (definition.name === name && all[definition.parent ?? -1]) || [],
      );
    });
    const adds = (owner: Entity) => {
      const { file, definition } = owner;
      const isNamesake = definition.name !== "" && ancestors.has(definition.name);
      return mayAddMembers(owner, now.text(file.path), isNamesake);
    };
    if (owners.some(adds)) return true;
  }
  // A method that returns its receiver is read as returning the type that declares it.
  const mayBeOfSubtype = isDynamic || (narrowsTypes && !isOwn);
  if (!mayBeOfSubtype || isOfClassItself) return false;
  // A mixin or an abstract class relies on what its subclasses bring, which may be in other projects.
  if (isOwn && IS_INCOMPLETE.test(type.definition.name)) return true;
  const isLacking = (instance: Entity) =>
    !now.member({ instance }, name, site, false) &&
    (!isDynamic || isSurelyAbsent(now, { instance }, wantedBy(written)));
  return subtypesOf(scene, type)?.every(isLacking) !== true;
}

/** `undefined` if they are named in too many files. */
function subtypesOf({ comparison, now }: Scene, type: Entity): Entity[] | undefined {
  const all = new Set([type]);
  const seen = new Set<string>();
  for (let latest = [type]; latest.length > 0; ) {
    const names = latest.map(({ definition }) => definition.name).filter(Boolean);
    const paths = [...ownFilesWith(comparison, names).values()].flat();
    const fresh = [...new Set(paths)].filter((path) => !seen.has(path));
    for (const path of fresh) seen.add(path);
    if (seen.size > MAX_FILES) return undefined;
    latest = fresh
      .flatMap((path) => now.project.file(path)?.all ?? [])
      .filter((each) => isClassLike(each.definition.kind) && !all.has(each))
      .filter((each) => hierarchyOf(now, each).includes(type));
    for (const each of latest) all.add(each);
  }
  return [...all].slice(1);
}
