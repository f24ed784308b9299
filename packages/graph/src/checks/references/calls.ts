import { CALL, type Chain, isCallable, isClassLike, ownDefinition } from "../../facts/facts.js";
import { argumentMismatch, type CallShape, type Parameters } from "../../facts/shapes.js";
import type { Evaluator } from "../../resolve/evaluator.js";
import { hasFactory, isCalledOnHolder, overloadsInSight } from "../../resolve/overloads.js";
import { hasKnownBases, hierarchyOf, ownMembers } from "../../resolve/types.js";
import {
  definitionsAround,
  type Entity,
  type Site,
  type SourceFile,
  symbolsOf,
  type Value,
} from "../../resolve/values.js";

/** The parameter lists with which something can be called. */
export interface Overloads {
  callee: Entity;
  overloads: Parameters[];
  /** The definition of each, where they are written out. */
  symbols?: Entity[];
  isOnClass: boolean;
}

/** Why a call fits no overload, if so. */
export function mismatchOf(
  { overloads, isOnClass }: Overloads,
  call: CallShape,
): string | undefined {
  const problems = overloads.map((each) => argumentMismatch(each, call, isOnClass));
  return problems.every(Boolean) ? problems[0] : undefined;
}

/** The same as `resolveCallee`, where the number of arguments has to fit. */
export function resolveOverloads(evaluator: Evaluator, given: Value, chain: Chain, site: Site) {
  const found = countsArguments(site.file) && resolveCallee(evaluator, given, chain, site);
  return found && countsArguments(found.callee.file) ? found : undefined;
}

/** `undefined` where the parameters are not all evident. */
export function resolveCallee(
  evaluator: Evaluator,
  given: Value,
  chain: Chain,
  site: Site,
): Overloads | undefined {
  const value = evaluator.whole(given);
  const [symbol, other] = symbolsOf(value);
  const isUnion = value && "symbols" in value && value.isUnion;
  if (!value || !symbol || other || isUnion) return undefined;
  // `except ImportError:` may define a fallback for what is imported.
  if (
    symbol.file.language.syntax.exportsImports &&
    symbol.file.exported.has(symbol.definition.qualified)
  )
    return undefined;
  if (symbol.definition.kind === "class")
    return hasFactory(evaluator, symbol) ? undefined : constructorOf(evaluator, symbol, site);
  const signature = evaluator.signatureOf(value);
  if (signature) return toOverloads(symbol, [signature], false);

  const receiver = () =>
    chain.length > 1 ? evaluator.evaluate(chain.slice(0, -1), site) : undefined;
  const [type] = chain.at(-2) === CALL ? [] : symbolsOf(receiver());
  const isOnClass = isClassLike(type?.definition.kind ?? "");
  const { rules, references } = symbol.file.language;
  const { kind, name } = symbol.definition;
  const isOnSelf = chain.length === 3 && ownDefinition(site.file, chain[0])?.kind === "extension";
  const mayBeOther = kind === "method" && !isOnSelf && references?.mayBeOfWrapper?.(name);
  if (isOnClass ? rules.sharesFolder : mayBeOther) return undefined;
  if (!rules.hasImplicitSelf) return toOverloads(symbol, overloadsOf(symbol), isOnClass);

  const all = overloadsInSight(evaluator, symbol, chain, site);
  return all && toOverloads(symbol, all, isOnClass && isCalledOnHolder(symbol, type));
}

export const classesAround = (site: Site) =>
  [...definitionsAround(site)].filter(({ definition }) => isClassLike(definition.kind));

function constructorOf(evaluator: Evaluator, type: Entity, site: Site): Overloads | undefined {
  const { constructorName } = type.file.language.rules;
  if (!constructorName) return undefined;
  const name = constructorName === true ? type.definition.name : constructorName;
  const { allocator } = type.file.language.references ?? {};
  if (allocator && evaluator.member({ instance: type }, allocator, site, true)) return undefined;
  const types = constructorName === true ? [type] : hierarchyOf(evaluator, type);
  for (const each of types) {
    const { parameters, isLocal, isRewritten } = each.definition;
    if (isLocal) return undefined;
    const all = ownMembers(evaluator, each, name);
    // Where constructors are overloaded, the one in the heading stands beside those in the body.
    if (parameters && constructorName === true) return toOverloads(each, [each, ...all], false);
    if (all[0]) return toOverloads(all[0], [...new Set(all.flatMap(overloadsOf))], false);
    if (parameters) return fieldsOf(evaluator, each);
    // A base that is not known may come first.
    if (isRewritten || !hasKnownBases(evaluator, each)) return undefined;
  }
  const implied = type.file.language.references?.impliedConstructor?.(
    types.map(({ definition }) => definition.signature),
  );
  return implied && { callee: type, overloads: [implied], isOnClass: false };
}

/** A data class takes the fields of its bases first. */
function fieldsOf(evaluator: Evaluator, type: Entity): Overloads | undefined {
  const types = hierarchyOf(evaluator, type).toReversed();
  if (!types.every((each) => each.definition.parameters && hasKnownBases(evaluator, each)))
    return undefined;
  const fields = types.flatMap(({ definition }) => definition.parameters?.list ?? []);
  const list = [...new Map(fields.map((each) => [each.name, each])).values()];
  return { callee: type, overloads: [{ list }], isOnClass: false };
}

function overloadsOf(callee: Entity): Entity[] {
  const all = (callee.file.symbols.get(callee.definition.qualified) ?? [callee]).filter(
    ({ definition }) => isCallable(definition.kind),
  );
  // Where there are overloads, the body's own signature cannot be called.
  const declared = all.filter(({ definition }) => definition.isDeclaration);
  return declared.length > 0 ? declared : all;
}

function toOverloads(callee: Entity, all: Entity[], isOnClass: boolean): Overloads | undefined {
  const symbols = [...new Set(all)];
  const overloads = symbols.flatMap(({ definition }) => definition.parameters ?? []);
  const isWhole = symbols.length > 0 && overloads.length === symbols.length;
  return isWhole ? { callee, overloads, symbols, isOnClass } : undefined;
}

const countsArguments = ({ language }: SourceFile) => !language.references?.isUntyped;
