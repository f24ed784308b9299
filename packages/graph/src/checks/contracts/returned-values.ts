import { count as counted } from "@codelens/findings";
import type { Contracts, Usage } from "../../facts/contracts.js";
import { type Definition, isCallable } from "../../facts/facts.js";
import { isSurelyAbsent } from "../../resolve/absence.js";
import { hierarchyOf } from "../../resolve/types.js";
import { pointAt, titleOf } from "../references/describe.js";
import { type Callee, type ChangedCall, changedCalls, isChangedFunction } from "./changed-calls.js";
import { type Breach, contractCheck, textOf } from "./contract.js";
import { cannotBe, hasOnlyKnownBases, instanceAt, resultOf } from "./sorts.js";
import { describeUsage } from "./usages.js";

const SORT_WORDS: Record<string, string> = { text: "text", object: "an object" };

function isDifferent(before: Definition, after: Definition, contracts: Contracts): boolean {
  const [was, now] = [resultOf(before, contracts), resultOf(after, contracts)];
  const isEvident = ({ value }: Definition, { sort, type }: typeof was) => sort || type || value;
  return (
    isCallable(after.kind) &&
    ((now.count !== undefined && now.count !== was.count) ||
      (now.sort !== was.sort && Boolean(isEvident(before, was) && isEvident(after, now))) ||
      (now.keys !== undefined && was.keys?.some((key) => !now.keys?.includes(key)) === true))
  );
}

/** A function returns nothing, another number of values, another sort of value or fewer keys. */
export const changedReturn = contractCheck(
  (change, contracts) => isChangedFunction(change, (was, now) => isDifferent(was, now, contracts)),
  (comparison, changes) => changedCalls(comparison, changes, isDifferent).flatMap(breachesOf),
);

function breachesOf(changed: ChangedCall): Breach[] {
  const { path, call, was, now, contracts } = changed;
  const { usages = [] } = call;
  // What is not awaited is no result yet, and what is awaited after a plain function may be anything.
  const isAsync = now.symbol.definition.isAsync;
  const results = usages.filter(({ isAwaited }) => isAwaited === isAsync);
  // Code that is handed a map, or calls a method of it, may add keys.
  const mayAddKeys = results.some(({ as }) => as === "passed" || as === "member");
  const broken = results.filter(
    (usage) =>
      (usage.as !== "key" || !mayAddKeys || !resultOf(now.symbol.definition, contracts).keys) &&
      fails(usage, now, was, contracts) &&
      !fails(usage, was, now, contracts),
  );
  const name = titleOf(now.symbol);
  const keys = broken.filter(({ as }) => as === "key");
  const lostKeys = resultOf(now.symbol.definition, contracts).keys ? keys : [];
  return (lostKeys.length > 0 ? lostKeys : broken.slice(0, 1)).map((usage) => {
    const key = lostKeys.length > 0 && "name" in usage && usage.name;
    const [before, after] = [was, now].map((each) => describeResult(each, contracts));
    return {
      file: path,
      line: key ? usage.line : call.line,
      title: key
        ? `\`${name}\` no longer returns the key \`${key}\``
        : `This no longer fits what \`${name}\` returns`,
      explanation: key
        ? `What \`${name}\` returns had \`${key}\`, and after the change it does not.`
        : `\`${name}\` now returns ${after} in place of ${before}, which ${describeUsage(usage, call)} cannot take.`,
      recommendation: "Use the new result, or keep returning the old one.",
      evidence: [pointAt(now.symbol, "The changed definition")],
    };
  });
}

const typeReturned = ({ side, symbol }: Callee) =>
  instanceAt(side, symbol.definition.value, { file: symbol.file, within: symbol.index });

/** Whether a usage surely fails on what `callee` returns. `other` is the same function on the other side. */
function fails(usage: Usage, callee: Callee, other: Callee, contracts: Contracts): boolean {
  const { side, symbol } = callee;
  const { count, sort, type, keys } = resultOf(symbol.definition, contracts);
  if (usage.as === "dropped" || usage.as === "passed") return false;
  const isTyped = !symbol.file.language.references?.isDynamic && contracts.typing === "nominal";
  if (count === 0) return usage.as !== "assigned" || isTyped;
  // Where a function has several results, they are no one value.
  if (count && count > 1 && contracts.hasSeveralResults && usage.as !== "unpacked") return true;
  const own = sort ? undefined : typeReturned(callee);

  switch (usage.as) {
    case "unpacked":
      if (count)
        return usage.hasRest || contracts.unpacksFewer
          ? usage.count > count
          : usage.count !== count;
      return isNoSequence(callee, sort, contracts);
    case "iterated":
      return isNoSequence(callee, sort, contracts);
    case "key":
      if (keys) return !keys.includes(usage.name);
      return sort
        ? sort !== resultOf(other.symbol.definition, contracts).sort &&
            sort !== "object" &&
            !contracts.unpacksFewer
        : isNoSequence(callee, sort, contracts);
    case "member": {
      if (sort && sort !== "object")
        return contracts.hasBuiltInMember?.(sort, usage.name) === false;
      const held = own ?? typeReturned(callee);
      if (!held)
        return sort === "object" && contracts.hasBuiltInMember?.(sort, usage.name) === false;
      // A member that one of the project's types has lost is reported with that type.
      const earlier = resultOf(other.symbol.definition, contracts).sort;
      const member = { ...symbol.definition, name: usage.name, kind: "method" } as const;
      return (
        earlier !== undefined &&
        !typeReturned(other) &&
        !side.member({ instance: held }, usage.name, { file: symbol.file, within: -1 }, false) &&
        isSurelyAbsent(side, { instance: held }, member)
      );
    }
    case "assigned": {
      const given = { text: type, sort: type ? undefined : sort, symbol: own };
      return (
        contracts.typing !== "unchecked" && cannotBe(side, given, { text: usage.type }, contracts)
      );
    }
    default:
      return false;
  }
}

/** Whether a result can neither be looped over nor taken apart. */
function isNoSequence(callee: Callee, sort: string | undefined, contracts: Contracts): boolean {
  if (sort === "boolean" || sort === "optional") return true;
  const type = typeReturned(callee);
  if (!type || (sort && sort !== "object") || !contracts.iterates) return false;
  const { side } = callee;
  return (
    hasOnlyKnownBases(side, type) &&
    !hierarchyOf(side, type).some((each) => contracts.iterates?.test(textOf(side, each).body))
  );
}

function describeResult(callee: Callee, contracts: Contracts): string {
  const { count, sort, type } = resultOf(callee.symbol.definition, contracts);
  if (count === 0) return "nothing";
  if (count && count > 1) return counted(count, "value");
  const name = type ?? typeReturned(callee)?.definition.name;
  if (name) return `\`${name}\``;
  return sort ? (SORT_WORDS[sort] ?? `a ${sort}`) : "a value";
}
