import { uniqueBy } from "@codelens/findings/lists";
import { isClassLike, isDistinctive } from "../../facts/facts.js";
import { mayDeclare } from "../../resolve/absence.js";
import { outsideBasesOf } from "../../resolve/outside-bases.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { declarationsOf, hierarchyOf, ownMembers } from "../../resolve/types.js";
import { type Entity, siteAround } from "../../resolve/values.js";
import { contractsOf, textOf } from "./contract.js";
import { bindingTypes, membersOf } from "./members.js";
import { fits } from "./signatures.js";
import { instanceAt } from "./sorts.js";

// What a type owes to its bases, on one side of a change.

/** An abstract member that a type lacks. `misfit` has its name, and another signature. */
export interface Unmet {
  wanted: Entity;
  misfit?: Entity;
  /** Whether a base from outside the project could have it, though its name is not a usual one there. */
  isInDoubt: boolean;
}

const isBlock = ({ definition }: Entity) => definition.kind === "extension";

/** A block implements its own trait, and others implement the traits above that. */
function ancestorsOf(side: Snapshot, type: Entity): Entity[] {
  if (!isBlock(type)) return bindingTypes(side, type).slice(1);
  return (type.definition.bases ?? []).flatMap(
    (chain) => side.typeOf(side.evaluate(chain, siteAround(type))) ?? [],
  );
}

/** The types that give `type` code, itself included, and whether those are all. */
function codeOf(side: Snapshot, type: Entity) {
  const types = new Set([type]);
  let isWhole = true;
  for (const each of types)
    for (const chain of each.definition.superclasses ?? []) {
      const base = side.typeOf(side.evaluate(chain, siteAround(each)));
      // What a variable of that name holds is not known.
      const isType = base?.file.symbols
        .get(base.definition.qualified)
        ?.every((it) => it.definition.kind !== "variable");
      if (base && isType !== false && isClassLike(base.definition.kind)) types.add(base);
      else isWhole = false;
    }
  return { types: [...types], isWhole };
}

/** Every member of this name in the types, overloads included. */
function namesakes(side: Snapshot, types: Entity[], name: string): Entity[] {
  const found = types.flatMap((type) => {
    if (isBlock(type)) return membersOf(side, type).filter((each) => each.definition.name === name);
    const others = type.file.language.rules.foreignSpellings?.(name) ?? [];
    return [name, ...others].flatMap((spelling) => ownMembers(side, type, spelling));
  });
  return [...new Set(found)];
}

const hasNamesake = (side: Snapshot, type: Entity) =>
  declarationsOf(side, type).filter((each) => isClassLike(each.definition.kind) && !isBlock(each))
    .length > 1;

const ownerOf = ({ file, definition }: Entity) => file.all[definition.parent ?? -1];

export function unmetBy(side: Snapshot, type: Entity): Unmet[] {
  const { kind, isAbstract } = type.definition;
  if (isAbstract || kind === "interface" || kind === "trait") return [];
  const { abstractBase } = contractsOf(type.file.language);
  const ancestors = ancestorsOf(side, type);
  if (abstractBase && !ancestors.some(({ definition }) => abstractBase.test(definition.signature)))
    return [];
  const code = codeOf(side, type);
  // An interface may add to a class of its name, and two generic types may share one.
  if (!isBlock(type) && [...code.types, ...ancestors].some((each) => hasNamesake(side, each)))
    return [];
  // A struct that embeds an interface has all its methods.
  const embedded = code.types.some(({ definition }) => definition.kind === "struct")
    ? code.types
        .filter(({ definition }) => definition.kind === "interface")
        .flatMap((each) => hierarchyOf(side, each))
    : [];
  const all = isBlock(type) ? [type] : hierarchyOf(side, type);
  const abstract = ancestors
    .flatMap((each) => membersOf(side, each))
    .filter(({ definition }) => definition.isAbstract);

  return uniqueBy(abstract, ({ definition }) => definition.signature).flatMap(
    (wanted): Unmet | [] => {
      const { name } = wanted.definition;
      const supplied = namesakes(side, all, name).filter(
        (each) => !each.definition.isAbstract || embedded.some((owner) => owner === ownerOf(each)),
      );
      if (supplied.some((each) => fits(side, each, wanted))) return [];
      const [misfit] = supplied;
      // Where there are overloads, a method of that name may be another.
      const isReplaced =
        misfit && (misfit.definition.isOverride || !type.file.language.rules.hasImplicitSelf);
      const outside = code.isWhole || isReplaced ? "no" : comesFromOutside(side, type, name);
      const mayHide = (each: Entity) =>
        !side.isWhole(each.file.path) ||
        (!misfit &&
          !isBlock(each) &&
          each !== ownerOf(wanted) &&
          each.file.language.references?.mayHaveMember(
            { definition: each.definition, path: each.file.path, side, ...textOf(side, each) },
            wanted.definition,
            false,
          ));
      if (outside === "likely" || code.types.some(mayHide)) return [];
      return { wanted, misfit, isInDoubt: outside === "perhaps" && !namesOwnType(side, wanted) };
    },
  );
}

/** Whether a base from outside the project has a member of this name. */
function comesFromOutside(side: Snapshot, type: Entity, name: string): "no" | "perhaps" | "likely" {
  const bases = outsideBasesOf(side, type);
  if (bases.some(({ known }) => known?.members?.test(name))) return "likely";
  if (bases.every(({ known }) => known)) return "no";
  const isUsual = type.file.language.references?.outsideBases?.commonMembers.test(name) !== false;
  return isUsual ? "likely" : "perhaps";
}

/** No code outside the project can take or give one of its types. */
function namesOwnType(side: Snapshot, { file, index, definition }: Entity): boolean {
  const { parameterTypes = [], value, type } = definition;
  return (
    contractsOf(file.language).typing === "nominal" &&
    [...parameterTypes, type ? value : undefined].some((chain) =>
      instanceAt(side, chain, { file, within: index }),
    )
  );
}

/** The members of a type's bases that one of its own overrides, or with `"any"` shares its name with. */
export function counterpartsOf(
  side: Snapshot,
  type: Entity,
  member: Entity,
  which?: "any",
): Entity[] {
  const bases = isBlock(type) ? ancestorsOf(side, type) : hierarchyOf(side, type).slice(1);
  return namesakes(side, bases, member.definition.name).filter(
    (each) => each !== member && (which || fits(side, member, each)),
  );
}

/** Whether a member may still override one, after `lost` went or changed. */
export function isOverriding(side: Snapshot, type: Entity, member: Entity, lost: Entity): boolean {
  if (counterpartsOf(side, type, member).length > 0) return true;
  const bases = ancestorsOf(side, type);
  if (isBlock(type))
    return bases.length === 0 || !bases.every(({ file }) => side.isWhole(file.path));
  const { name } = member.definition;
  const outside = comesFromOutside(side, type, name);
  // What was an override itself stood for a member further up, which is still there.
  const wasOwn = isDistinctive(name) && !lost.definition.isOverride;
  if (outside === "likely" || (outside === "perhaps" && !wasOwn)) return true;
  const isReshaped = counterpartsOf(side, type, member, "any").length > 0;
  return !isReshaped && bases.some((instance) => mayDeclare(side, { instance }, lost.definition));
}
