import type { Contracts } from "../../facts/contracts.js";
import type { Parameter } from "../../facts/shapes.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Entity } from "../../resolve/values.js";
import { contractsOf, spellAlike } from "./contract.js";
import { cannotBe, instanceAt, type KnownType, resultOf, simpleName } from "./sorts.js";

/** Whether a member may implement or override `wanted`. */
export function fits(side: Snapshot, member: Entity, wanted: Entity): boolean {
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
  if (!spellAlike(member.file, wanted.file)) return isCountRight;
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

function clash(side: Snapshot, own: KnownType, wanted: KnownType, contracts: Contracts): boolean {
  const isFinal = ({ text = "" }: KnownType) => contracts.finalTypes?.test(text) === true;
  if (isFinal(own) && isFinal(wanted)) return simpleName(own.text) !== simpleName(wanted.text);
  const isComposite = ({ text = "" }: KnownType) => /^(?!Nullable)[\w.]*[<[]/.test(text);
  const differ = (isFinal(own) && isComposite(wanted)) || (isComposite(own) && isFinal(wanted));
  if (differ && contracts.overriding === "same") return true;
  // Any other name in the base may be a type parameter.
  if (isFinal(own) && !wanted.symbol) return false;
  const isRefused = cannotBe(side, own, wanted, contracts);
  return isRefused && (isFinal(wanted) || cannotBe(side, wanted, own, contracts));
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
