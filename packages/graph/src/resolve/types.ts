import { groupBy } from "@codelens/findings/lists";
import { type Chain, type Definition, isCallable, isClassLike } from "../facts/facts.js";
import type { Evaluator } from "./evaluator.js";
import {
  choose,
  declaredIn,
  dotted,
  fullName,
  globalSymbols,
  namespaceMember,
  packageMember,
} from "./names.js";
import { folderOf } from "./paths.js";
import { type Entity, keyOf, type Site, siteAround, symbolsOf, type Value } from "./values.js";

interface Wanted {
  site: Site;
  isCalled: boolean;
  /** Whether it is asked of the class itself, and not of an instance. */
  isOnClass?: boolean;
  /** For `super`. */
  inheritedOnly?: boolean;
}

const MAX_ANCESTORS = 100;

/** A member of a class, a namespace or an object, inherited ones included. */
export function typeMember(
  evaluator: Evaluator,
  type: Entity,
  name: string,
  { site, isCalled, isOnClass = false, inheritedOnly }: Wanted,
): Value | undefined {
  const { kind } = type.definition;
  const { rules } = type.file.language;
  if (kind === "namespace") {
    if (!rules.hasGlobalNames)
      return declaredIn(evaluator, type.file, `${type.definition.qualified}.${name}`);
    const own = namespaceMember(evaluator, fullName(type), name, site, isCalled);
    if (own || !rules.reopensClasses) return own;
  }
  const { language } = site.file;
  return evaluator.project.remember(
    `member ${keyOf(type)} ${name} ${isCalled} ${isOnClass} ${inheritedOnly} ${language.name}`,
    () => {
      if (type.definition.isUnion) return unionMember(evaluator, type, name, { site, isCalled });
      const owners = hierarchyOf(evaluator, type).slice(inheritedOnly ? 1 : 0);
      const spellings = owners.map(
        (owner) =>
          rules.spellings?.(name, isOnClass, owner) ??
          [name].concat((owner.file.language !== language && rules.foreignSpellings?.(name)) || []),
      );
      // Each owner's likeliest spelling comes before any owner's next.
      for (let rank = 0; spellings.some(({ length }) => length > rank); rank++) {
        for (const [at, owner] of owners.entries()) {
          const spelling = spellings[at]?.[rank];
          const members = spelling === undefined ? [] : ownMembers(evaluator, owner, spelling);
          const isHidden = ({ definition }: Entity) => isPrivateTo(owner, definition, site);
          const found = choose(
            members.filter((each) => !isHidden(each)),
            owner.file.path,
            isCalled,
          );
          if (found) return found;
        }
      }
      const isConstructor = rules.reopensClasses && name === "new" && kind === "class";
      return isConstructor ? { symbols: [type] } : undefined;
    },
  );
}

/** A private field does not stand in the way of its getter, where another language reads that as a property. */
const isPrivateTo = ({ file }: Entity, { kind, exported }: Definition, site: Site) =>
  kind === "field" &&
  !exported &&
  file.language !== site.file.language &&
  file.language.rules.foreignSpellings !== undefined;

/** The type and its ancestors, each before all of its own bases. */
export function hierarchyOf(evaluator: Evaluator, type: Entity): Entity[] {
  const order = evaluator.project.remember(`hierarchy ${keyOf(type)}`, () => {
    const all = [type, ...basesOf(evaluator, type).flatMap((base) => hierarchyOf(evaluator, base))];
    return all
      .filter((each, index) => index === 0 || all.lastIndexOf(each) === index)
      .slice(0, MAX_ANCESTORS);
  });
  return order ?? [type];
}

function basesOf(evaluator: Evaluator, type: Entity): Entity[] {
  const bases = partsOf(evaluator, type)
    .flatMap((part) => writtenBases(evaluator, part))
    .filter((base) => base !== type);
  // What is mixed in later comes first, and the superclass last.
  return type.file.language.rules.reopensClasses ? bases.reverse() : bases;
}

/** The types in the project that one definition names as its bases. */
function writtenBases(evaluator: Evaluator, type: Entity): Entity[] {
  const { bases = [], baseArguments } = type.definition;
  const evaluate = (chain: Chain) => evaluator.evaluate(chain, siteAround(type));
  return bases.flatMap((chain) => {
    const base = evaluate(chain);
    const isWrapper = symbolsOf(base)[0]?.definition.isWrapper;
    const wrapped = isWrapper && baseArguments?.[String(chain)];
    return evaluator.typeOf(wrapped ? evaluate(wrapped) : base) ?? [];
  });
}

/** Code may have narrowed a union to any of its parts, so members that differ tell nothing of their type. */
function unionMember(evaluator: Evaluator, type: Entity, name: string, wanted: Wanted) {
  const parts = basesOf(evaluator, type);
  const found = parts.flatMap((part) => symbolsOf(typeMember(evaluator, part, name, wanted)));
  const symbols = [...new Set(found)];
  const isUnion = symbols.length > 1 || !hasKnownBases(evaluator, type);
  return symbols.length > 0 ? { symbols, isUnion } : undefined;
}

/** Whether each of a type's own bases is a type in the project. */
export function hasKnownBases(evaluator: Evaluator, type: Entity): boolean {
  return declarationsOf(evaluator, type).every((part) => {
    const { bases = [], baseCount = bases.length } = part.definition;
    const known = writtenBases(evaluator, part).filter(({ definition }) =>
      isClassLike(definition.kind),
    );
    return known.length >= baseCount;
  });
}

/** The declarations of one name, which merge into one type. */
export function declarationsOf(evaluator: Evaluator, type: Entity): Entity[] {
  const { file, definition } = type;
  const { reopensClasses, hasPartialTypes } = file.language.rules;
  if (definition.isLocal) return [type];
  if (!reopensClasses && !hasPartialTypes)
    return [...new Set([type, ...(file.symbols.get(definition.qualified) ?? [])])];
  const scope = fullName(type).slice(0, -definition.name.length - 1);
  return globalSymbols(evaluator, scope, definition.name, file);
}

/** The type's own definition, and the blocks that add to it. */
function partsOf(evaluator: Evaluator, type: Entity): Entity[] {
  const added = type.definition.isLocal ? [] : ownedBy(evaluator, type, type.definition.name);
  return [...new Set([...declarationsOf(evaluator, type), ...added])];
}

export function ownMembers(evaluator: Evaluator, type: Entity, name: string): Entity[] {
  const { file, definition, index } = type;
  const { rules } = file.language;
  if (definition.isLocal) {
    const isMember = ({ definition: each }: Entity) => each.parent === index && each.name === name;
    return isCallable(definition.kind) ? [] : file.all.filter(isMember);
  }
  const qualified = `${definition.qualified}.${name}`;
  if (rules.sharesFolder) {
    const found = packageMember(evaluator, folderOf(file.path), qualified, { file, within: -1 });
    return symbolsOf(found);
  }
  const canGrow =
    isClassLike(definition.kind) || definition.kind === "namespace" || definition.kind === "type";
  const parts = canGrow ? partsOf(evaluator, type) : [type];
  const members = parts.flatMap(
    (part) => part.file.symbols.get(`${part.definition.qualified}.${name}`) ?? [],
  );
  if (canGrow && (rules.reopensClasses || rules.hasPartialTypes)) {
    // A review knows the files that hold a changed member, but not all those of its type.
    const cut = name.lastIndexOf(".");
    const scope = dotted(fullName(type), name.slice(0, Math.max(0, cut)));
    return [
      ...new Set([...members, ...globalSymbols(evaluator, scope, name.slice(cut + 1), file)]),
    ];
  }
  const mayBeOutside =
    members.length === 0 || members.some((each) => each.definition.isDeclaration);
  const needsBody = canGrow && rules.hasGlobalNames && mayBeOutside;
  return [...new Set(needsBody ? [...members, ...ownedBy(evaluator, type, name)] : members)];
}

/** Definitions of a name that are written outside the type that they belong to. */
function ownedBy(evaluator: Evaluator, type: Entity, name: string): Entity[] {
  const { project } = evaluator;
  const { name: language, rules } = type.file.language;
  if (!rules.hasOpenTypes) return [];
  const ownerOf = ({ definition }: Entity) =>
    definition.kind === "extension" ? definition.value : definition.owner;
  const byOwner = project.remember(`owned ${language} ${name}`, () =>
    groupBy(project.definitionsNamed(name, rules).filter(ownerOf), ({ definition }) =>
      definition.kind === "extension" ? name : definition.qualified.split(".").at(-2),
    ),
  );
  return (byOwner?.get(type.definition.name) ?? []).filter((symbol) => {
    const site = siteAround(symbol);
    const owner = project.remember(`owner ${keyOf(symbol)}`, () =>
      evaluator.typeOf(evaluator.evaluate(ownerOf(symbol) ?? [], site)),
    );
    return owner === type;
  });
}
