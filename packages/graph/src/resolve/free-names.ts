import { isCallable, isClassLike, STATIC } from "../facts/facts.js";
import type { Evaluator } from "./evaluator.js";
import { namespaceMember, packageMember, wildcardsOf } from "./names.js";
import { implicitImportsOf, namespacesAround, prefixMember } from "./namespaces.js";
import { folderOf } from "./paths.js";
import { typeMember } from "./types.js";
import {
  definitionsAround,
  type Entity,
  OPAQUE,
  type Site,
  siteAround,
  symbolsOf,
  type Value,
} from "./values.js";

interface Usage {
  isCalled: boolean;
  /** Whether only a type can stand there. */
  isType: boolean;
}

/** A name that its file does not bind: from the inside out, then from wildcards. */
export function freeName(
  evaluator: Evaluator,
  name: string,
  site: Site,
  usage: Usage,
): Value | undefined {
  const { file } = site;
  const { rules } = file.language;
  const { isCalled } = usage;
  const special = rules.freeName?.(name, site, evaluator.project);
  if (special) return special;

  // There a method is one of `self` alone, whereas a constant may be of any class around.
  const isOfSelf = rules.reopensClasses && !/^\p{Lu}/u.test(name);
  for (const around of definitionsAround(site)) {
    const found = memberAround(evaluator, around, name, site, usage);
    if (found) return found;
    if (isOfSelf && (around.definition.isLocal || !isCallable(around.definition.kind))) break;
  }
  const top = { file, within: -1 };
  // Those of a reopened class are all around it in the text, and so were searched above.
  const scopes = namespacesAround(rules.reopensClasses ? top : site);
  return evaluator.project.remember(`free ${file.path} ${scopes[0]} ${name} ${isCalled}`, () => {
    const inScope = (scope: string) => namespaceMember(evaluator, scope, name, top, isCalled);
    const own = rules.sharesFolder
      ? packageMember(evaluator, folderOf(file.path), name, top)
      : rules.hasGlobalNames && scopes.map(inScope).find(Boolean);
    if (own) return own;
    if (rules.passesWildcard?.(name) === false) return undefined;
    const imported = importedName(evaluator, name, top, isCalled);
    if (imported || !rules.hasGlobalNames) return imported;
    if (rules.standsForNamespace?.(name, evaluator.project)) return { namespace: scopes[0] ?? "" };
    // A qualified name such as `a.b.C` starts with a name that nothing defines.
    return inScope("") ?? { namespace: name };
  });
}

function importedName(evaluator: Evaluator, name: string, top: Site, isCalled: boolean) {
  const { file } = top;
  const implicit = implicitImportsOf(evaluator, file);
  const alias = implicit.find((each) => each.name === name);
  if (alias) return evaluator.evaluate(alias.chain, top) ?? OPAQUE;
  const unwritten =
    implicit.length > 0 &&
    evaluator.project.remember(`implicit wildcards ${file.path}`, () =>
      implicit.flatMap((each) => (!each.name && evaluator.evaluate(each.chain, top)) || []),
    );
  for (const source of wildcardsOf(evaluator, file).concat(unwritten || [])) {
    const found =
      "namespace" in source
        ? prefixMember(evaluator, source.namespace, name, top, isCalled)
        : file.language.rules.hasGlobalNames && "module" in source
          ? undefined
          : evaluator.member(source, name, top, isCalled);
    if (found && !("opaque" in found) && !("namespace" in found)) return found;
  }
  return undefined;
}

/** The type whose members the code inside a definition can name bare. */
export function implicitTypeOf(evaluator: Evaluator, around: Entity): Entity | undefined {
  const { kind, owner, receiver } = around.definition;
  if (isClassLike(kind)) return around;
  const chain =
    owner ?? (around.file.language.rules.extensions === "scoped" ? receiver : undefined);
  return chain && evaluator.typeOf(evaluator.evaluate(chain, siteAround(around)));
}

function memberAround(
  evaluator: Evaluator,
  around: Entity,
  name: string,
  site: Site,
  { isCalled, isType }: Usage,
): Value | undefined {
  const { kind, name: ownName, isLocal } = around.definition;
  const { hasImplicitSelf, hasGlobalNames, extensions } = site.file.language.rules;
  const isInBody = site.within === around.index;
  const isOnClass =
    isInBody || site.file.definitions[site.within]?.qualified.includes(`.${STATIC}.`);
  if (kind === "namespace" && hasGlobalNames)
    return typeMember(evaluator, around, name, { site, isCalled, isOnClass });
  const type = hasImplicitSelf && implicitTypeOf(evaluator, around);
  if (!type || (isLocal && ownName === name)) return undefined;
  const found =
    typeMember(evaluator, type, name, { site, isCalled, isOnClass }) ??
    // A block in the body of a class may run on an instance.
    (isInBody ? typeMember(evaluator, type, name, { site, isCalled }) : undefined);
  const meansType = ({ definition: { kind, qualified, value } }: Entity) =>
    isCallable(kind)
      ? // Inside a class, its own name means the class and not its constructor.
        qualified.split(".").at(-2) === name
      : // A property may be named after its type.
        kind === "field" && extensions && (isType || (value?.[0] === name && value.length === 2));
  return symbolsOf(found).some(meansType) ? undefined : found;
}
