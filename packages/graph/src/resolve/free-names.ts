import { isCallable, isClassLike, STATIC } from "../facts/facts.js";
import type { Evaluator } from "./evaluator.js";
import { namespaceMember, packageMember, wildcardsOf } from "./names.js";
import { folderOf } from "./paths.js";
import { typeMember } from "./types.js";
import {
  definitionsAround,
  type Entity,
  type Site,
  siteAround,
  symbolsOf,
  type Value,
} from "./values.js";

/** A name that its file does not bind: from the inside out, then from wildcards. */
export function freeName(
  evaluator: Evaluator,
  name: string,
  site: Site,
  isCalled: boolean,
): Value | undefined {
  const { file } = site;
  const { rules } = file.language;
  const special = rules.freeName?.(name, site, evaluator.project);
  if (special) return special;

  for (const around of definitionsAround(site)) {
    const found = memberAround(evaluator, around, name, site, isCalled);
    if (found) return found;
  }
  const top = { file, within: -1 };
  return evaluator.project.remember(`free ${file.path} ${name} ${isCalled}`, () => {
    const own = rules.sharesFolder
      ? packageMember(evaluator, folderOf(file.path), name, top)
      : rules.hasGlobalNames &&
        namespaceMember(evaluator, file.namespace ?? "", name, top, isCalled);
    if (own) return own;
    if (rules.passesWildcard?.(name) === false) return undefined;
    for (const source of wildcardsOf(evaluator, file)) {
      const found =
        "namespace" in source
          ? namespaceMember(evaluator, source.namespace, name, top, isCalled)
          : rules.hasGlobalNames && "module" in source
            ? undefined
            : evaluator.member(source, name, top, isCalled);
      if (found && !("opaque" in found)) return found;
    }
    if (!rules.hasGlobalNames) return undefined;
    // A qualified name such as `a.b.C` starts with a name that nothing defines.
    return namespaceMember(evaluator, "", name, top, isCalled) ?? { namespace: name };
  });
}

function memberAround(
  evaluator: Evaluator,
  around: Entity,
  name: string,
  site: Site,
  isCalled: boolean,
): Value | undefined {
  const { kind, owner, name: ownName, isLocal } = around.definition;
  const { hasImplicitSelf, hasGlobalNames } = site.file.language.rules;
  const isOnClass =
    site.within === around.index ||
    site.file.definitions[site.within]?.qualified.includes(`.${STATIC}.`);
  if (kind === "namespace" && hasGlobalNames)
    return typeMember(evaluator, around, name, { site, isCalled, isOnClass });
  if (!hasImplicitSelf) return undefined;
  const outside = siteAround(around);
  const type = isClassLike(kind)
    ? around
    : owner && evaluator.typeOf(evaluator.evaluate(owner, outside));
  if (!type || (isLocal && ownName === name)) return undefined;
  const found = typeMember(evaluator, type, name, { site, isCalled, isOnClass });
  // Inside a class, its own name means the class and not its constructor.
  const isConstructor = symbolsOf(found).some(
    ({ definition }) =>
      isCallable(definition.kind) && definition.qualified.split(".").at(-2) === name,
  );
  return isConstructor ? undefined : found;
}
