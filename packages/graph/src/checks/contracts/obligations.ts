import { uniqueBy } from "@codelens/findings/lists";
import type { Contracts } from "../../facts/contracts.js";
import { isClassLike } from "../../facts/facts.js";
import type { Parameter } from "../../facts/shapes.js";
import { isSurelyAbsent } from "../../resolve/absence.js";
import { outsideBasesOf } from "../../resolve/outside-bases.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { hierarchyOf, ownMembers } from "../../resolve/types.js";
import { type Entity, siteAround } from "../../resolve/values.js";
import { contractsOf, textOf } from "./contract.js";
import { bindingTypes, membersOf } from "./members.js";
import { cannotBe, instanceAt, type KnownType, resultOf, simpleName } from "./sorts.js";

// What a type owes to its bases, on one side of a change.

/** An abstract member that a type lacks. `misfit` has its name, and another signature. */
export interface Unmet {
  wanted: Entity;
  misfit?: Entity;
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
      if (base && isClassLike(base.definition.kind)) types.add(base);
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

const ownerOf = ({ file, definition }: Entity) => file.all[definition.parent ?? -1];

export function unmetBy(side: Snapshot, type: Entity): Unmet[] {
  const { kind, isAbstract } = type.definition;
  if (isAbstract || kind === "interface" || kind === "trait") return [];
  const { abstractBase } = contractsOf(type.file.language);
  const ancestors = ancestorsOf(side, type);
  if (abstractBase && !ancestors.some(({ definition }) => abstractBase.test(definition.signature)))
    return [];
  const code = codeOf(side, type);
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
      const mayInherit =
        !code.isWhole &&
        !(misfit && !type.file.language.rules.hasImplicitSelf) &&
        mayComeFromOutside(side, type, name);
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
      return mayInherit || code.types.some(mayHide) ? [] : { wanted, misfit };
    },
  );
}

function mayComeFromOutside(side: Snapshot, type: Entity, name: string): boolean {
  const bases = outsideBasesOf(side, type);
  return bases.length === 0 || bases.some(({ known }) => !known || known.members?.test(name));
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
  const isOutside = outsideBasesOf(side, type).some(
    ({ known }) => !known || known.members?.test(name),
  );
  const isReshaped = counterpartsOf(side, type, member, "any").length > 0;
  return (
    isOutside ||
    (!isReshaped && !bases.every((instance) => isSurelyAbsent(side, { instance }, lost.definition)))
  );
}

/** Whether a member may implement or override `wanted`. */
function fits(side: Snapshot, member: Entity, wanted: Entity): boolean {
  const contracts = contractsOf(wanted.file.language);
  const { overriding } = contracts;
  const [own, other] = [member, wanted].map(({ definition }) => definition.parameters?.list);
  if (
    !overriding ||
    !own ||
    !other ||
    member.definition.name === wanted.file.language.rules.constructorName
  )
    return true;
  const plain = (list: Parameter[]) => list.filter(({ kind }) => kind === "plain");
  const required = (list: Parameter[]) =>
    plain(list).filter(({ isOptional }) => !isOptional).length;
  const hasRest = (list: Parameter[]) => list.some(({ kind, name }) => kind !== "plain" && name);
  const isCountRight = {
    same: own.length === other.length,
    more:
      required(own) <= required(other) &&
      (hasRest(own) || plain(own).length >= plain(other).length),
    fewer: hasRest(other) || required(own) <= other.length,
  }[overriding];
  const typeAt = ({ file, index, definition }: Entity, at: number): KnownType => ({
    text: definition.parameters?.list[at]?.type,
    symbol: instanceAt(side, definition.parameterTypes?.[at], { file, within: index }),
  });
  return (
    isCountRight &&
    !other.some((_, at) => clash(side, typeAt(member, at), typeAt(wanted, at), contracts)) &&
    !resultsClash(side, member, wanted, contracts)
  );
}

function clash(side: Snapshot, a: KnownType, b: KnownType, contracts: Contracts): boolean {
  const isFinal = ({ text = "" }: KnownType) => contracts.finalTypes?.test(text);
  if (isFinal(a) && isFinal(b)) return simpleName(a.text) !== simpleName(b.text);
  // `b` may be a type parameter, so only a final type of its own tells.
  return (
    (!isFinal(a) || b.symbol !== undefined) &&
    ((cannotBe(side, b, a, contracts) && cannotBe(side, a, b, contracts)) ||
      (isFinal(b) === true && cannotBe(side, a, b, contracts)))
  );
}

function resultsClash(
  side: Snapshot,
  member: Entity,
  wanted: Entity,
  contracts: Contracts,
): boolean {
  const [own, other] = [
    resultOf(member.definition, contracts),
    resultOf(wanted.definition, contracts),
  ];
  const hasCounts = own.count !== undefined && other.count !== undefined;
  // A generic result may be nothing, and where none is asked for, some languages let any pass.
  if (hasCounts && contracts.hasSeveralResults && own.count !== other.count) return true;
  if (own.count === 0 && other.sort) return true;
  if (other.count === 0 && own.sort && contracts.overriding === "same") return true;
  const isPlain = (result: typeof own) => result.sort !== undefined || result.count === 0;
  const isAsyncAlike = member.definition.isAsync === wanted.definition.isAsync;
  if (!isAsyncAlike) return wanted.definition.isAsync ? isPlain(own) : other.sort !== undefined;
  return clash(side, { text: own.type }, { text: other.type }, contracts);
}
