import { type Contracts, NULL, type Sort } from "../../facts/contracts.js";
import type { Chain, Definition } from "../../facts/facts.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { hasKnownBases, hierarchyOf } from "../../resolve/types.js";
import type { Entity, Site } from "../../resolve/values.js";
import { contractsOf, textOf } from "./contract.js";

// Tells when two types plainly differ. It is no type checker: whatever it cannot tell counts as fitting.

/** All that is evident of a type, or of a value's. */
export interface KnownType {
  text?: string;
  /** That of a literal. */
  sort?: Sort;
  /** One of the project's types. */
  symbol?: Entity;
}

/** Takes any value, or may be a type parameter. */
export const ANY_TYPE =
  /^(any|unknown|object|dynamic|mixed|interface\{\}|[A-Z])\??$|^(Any|Object|T[A-Z]\w*)\??$/;
const SCALARS = ["text", "number", "boolean"];

/** The parts of a written type, between the separators that no bracket encloses. */
export function partsOf(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of text.match(/[=-]>|"[^"]*"|./g) ?? []) {
    depth += Number("<([{".includes(token)) - Number(">)]}".includes(token));
    if (token === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** The sorts that a type's values are of, and those that it takes. `undefined` unless it has only such values. */
function sortsOf({ text = "", sort }: KnownType, { typeSorts = [], optionalType }: Contracts) {
  if (sort) return { is: [sort], takes: [sort] };
  const parts = partsOf(optionalType?.exec(text)?.[1] ?? text, "|").filter((it) => !NULL.test(it));
  const rows = parts.map((part) => typeSorts.find(([pattern]) => pattern.test(part)));
  if (rows.length === 0 || !rows.every((row) => row !== undefined)) return undefined;
  return { is: rows.map(([, own]) => own), takes: rows.flatMap(([, ...all]) => all) };
}

/** What a function gives once it is awaited. */
export function resultOf({ result, type: written }: Definition, contracts: Contracts) {
  const type =
    result?.type ?? (result?.count === undefined || result.count === 1 ? written : undefined);
  const [only, other] = new Set(sortsOf({ text: type }, contracts)?.is);
  return { ...result, type, sort: result?.sort ?? (other ? undefined : only) };
}

/** The project's type that a chain leads to a value of. */
export function instanceAt(side: Snapshot, chain: Chain | undefined, site: Site) {
  const value = chain && side.evaluate(chain, site);
  const type = value && "instance" in value ? value.instance : undefined;
  const { kind = "", isUnion, name, bases } = type?.definition ?? {};
  const isPlain = /^(class|interface|struct|enum)$/.test(kind) && !isUnion && (name || !bases);
  return isPlain ? type : undefined;
}

/** Whether a value of the `given` type surely cannot stand where the `wanted` one is. */
export function cannotBe(
  side: Snapshot,
  given: KnownType,
  wanted: KnownType,
  contracts: Contracts,
): boolean {
  const [value, place] = [sortsOf(given, contracts), sortsOf(wanted, contracts)];
  if (value && place) return !value.is.some((sort) => place.takes.includes(sort));
  const isStrict = (type: Entity | undefined): type is Entity =>
    type !== undefined &&
    !hierarchyOf(side, type).some((each) => contracts.converts?.(textOf(side, each)));
  const isScalar = (sort: Sort) => !["list", "object", "function"].includes(sort);

  if (value) {
    const { symbol } = wanted;
    if (!isStrict(symbol)) return false;
    if (symbol.definition.kind === "enum") return value.is.every((sort) => sort === "text");
    if (contracts.typing !== "structural") return value.is.every((sort) => sort !== "function");
    return value.is.every((sort) => SCALARS.includes(sort) && needsMore(symbol, sort));
  }
  if (place && given.symbol && !wanted.symbol) {
    const { symbol } = given;
    const isOwnKind = isStrict(symbol) && symbol.definition.kind !== "enum";
    const mayBeList = contracts.typing === "structural" || !hasOnlyKnownBases(side, symbol);
    return (
      isOwnKind && place.takes.every((sort) => isScalar(sort) || (sort === "list" && !mayBeList))
    );
  }
  if (given.symbol && wanted.symbol && contracts.typing !== "structural") {
    const [from, to] = [given.symbol, wanted.symbol];
    // A value may have been narrowed to a subtype, and a name that leads to two files may be one type.
    const isWithin = (a: Entity, b: Entity) =>
      hierarchyOf(side, a).some(({ definition }) => definition.name === b.definition.name);
    return (
      isStrict(from) &&
      isStrict(to) &&
      !isWithin(from, to) &&
      !isWithin(to, from) &&
      hasOnlyKnownBases(side, from)
    );
  }
  const [from = "", to = ""] = [given.text, wanted.text].map(simpleName);
  return (
    contracts.finalTypes?.test(wanted.text ?? "") === true &&
    /^[A-Z]\w*[a-z]\w*$/.test(from) &&
    from !== to
  );
}

/** A type's name, less its package and its arguments. */
export const simpleName = (text = "") => text.replace(/<.*/, "").replace(/^[\w.]*\./, "");

export const hasOnlyKnownBases = (side: Snapshot, type: Entity) =>
  hierarchyOf(side, type).every((each) => hasKnownBases(side, each));

/** Whether a type has a member that no built-in value of this sort has. */
function needsMore({ file, index }: Entity, sort: Sort): boolean {
  const { hasBuiltInMember } = contractsOf(file.language);
  return file.all.some(
    ({ definition }) =>
      definition.parent === index && hasBuiltInMember?.(sort, definition.name) === false,
  );
}
