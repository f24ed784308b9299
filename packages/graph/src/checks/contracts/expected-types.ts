import { uniqueBy } from "@codelens/findings/lists";
import type { Reference } from "../../compare/uses.js";
import { INSTANCE, ITEM, isClassLike, isName, LIST, positionOf } from "../../facts/facts.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { hierarchyOf } from "../../resolve/types.js";
import { type Entity, symbolsOf } from "../../resolve/values.js";
import { contractsOf, textOf } from "./contract.js";
import { bindingTypes, membersOf } from "./members.js";
import { partsOf } from "./sorts.js";

const MAX_ALIASES = 6;

export const requiresFields = (side: Snapshot, type: Entity) =>
  contractsOf(type.file.language).requiresFields?.(
    hierarchyOf(side, type).map((each) => textOf(side, each)),
  ) !== false;

/** The members that a literal has to give, where a chain leads to its type. */
export function requiredAt(side: Snapshot, reference: Reference): Entity[] {
  const value = side.evaluate(reference.chain, reference.site);
  const [symbol] = symbolsOf(value);
  const held = symbol && !isClassLike(symbol.definition.kind) ? side.held(symbol) : value;
  const type = held && "instance" in held ? held.instance : undefined;
  if (!type || !isClassLike(type.definition.kind)) return [];
  if (!requiresFields(side, type)) return [];
  const { loosening } = contractsOf(type.file.language);
  if (loosening && !isWhole(side, reference, loosening, 0)) return [];
  const members = bindingTypes(side, type).flatMap((each) => membersOf(side, each));
  // The nearest declaration of a name counts.
  return uniqueBy(members, ({ definition }) => definition.name).filter(
    ({ definition }) => definition.isRequired,
  );
}

/** Whether the declarations that a chain ends in ask for all of a type. It is read the same through `Partial`. */
function isWhole(
  side: Snapshot,
  { chain, site }: Reference,
  loosening: string[],
  depth: number,
): boolean {
  const end = chain.findLastIndex((step) => ![INSTANCE, ITEM, LIST].includes(step));
  const step = chain[end] ?? "";
  const position = positionOf(step);
  if (depth > MAX_ALIASES || (position === undefined && !isName(step))) return false;
  const value = side.evaluate(chain.slice(0, position === undefined ? end + 1 : end), site);
  let symbol =
    symbolsOf(value).find(({ definition }) => isClassLike(definition.kind)) ?? symbolsOf(value)[0];
  if (position !== undefined && value) {
    const { constructorName } = site.file.language.rules;
    const isClass = symbol?.definition.kind === "class" && typeof constructorName === "string";
    const made =
      symbol && isClass && side.member({ instance: symbol }, constructorName, site, true);
    symbol = symbolsOf(made || undefined)[0] ?? side.signatureOf(value) ?? symbol;
  }
  if (!symbol) return false;
  const { file, index, definition } = symbol;
  if (position === undefined && isClassLike(definition.kind)) return true;
  // A component's defaults may stand anywhere in its file.
  if (position !== undefined && side.text(file.path).includes("defaultProps")) return false;
  const [text = "", next] =
    position === undefined
      ? [definition.type, definition.value]
      : [definition.parameters?.list[position]?.type, definition.parameterTypes?.[position]];
  const isLoose =
    new RegExp(`^[^{]*\\b(${loosening.join("|")})<`).test(text) && partsOf(text, "&").length === 1;
  return (
    !isLoose &&
    next !== undefined &&
    isWhole(side, { chain: next, site: { file, within: index } }, loosening, depth + 1)
  );
}
