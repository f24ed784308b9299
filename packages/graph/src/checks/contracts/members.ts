import { groupBy } from "@codelens/findings/lists";
import { isClassLike } from "../../facts/facts.js";
import { isWholeSignature } from "../../facts/signature.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { hierarchyOf } from "../../resolve/types.js";
import { type Entity, keyOf, siteAround, symbolsOf } from "../../resolve/values.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { contractsOf, textOf } from "./contract.js";

/** The members that are written inside a type. */
export function membersOf({ project }: Snapshot, { file, index }: Entity): Entity[] {
  const byParent = project.remember(`children ${file.path}`, () =>
    groupBy(file.all, ({ definition }) => definition.parent),
  );
  return (
    byParent?.get(index)?.filter(({ definition }) => /^(method|field)$/.test(definition.kind)) ?? []
  );
}

/** A type and the ancestors whose members bind it in full, the nearest first. */
export function bindingTypes(side: Snapshot, type: Entity): Entity[] {
  const { loosening } = contractsOf(type.file.language);
  if (!loosening) return hierarchyOf(side, type);
  const all = new Set([type]);
  for (const each of all)
    for (const base of side.project.remember(`binding ${keyOf(each)}`, () =>
      wholeBases(side, each, loosening),
    ) ?? [])
      all.add(base);
  return [...all];
}

/** Those that it names directly, and not through an alias or a type such as `Partial`. */
function wholeBases(side: Snapshot, type: Entity, loosening: string[]): Entity[] {
  const { bases = [], isUnion, signature } = type.definition;
  const isInHeading = type.definition.name !== "" && isWholeSignature(signature);
  const text = isInHeading ? signature : textOf(side, type).body;
  return (isUnion ? [] : bases).flatMap((chain) => {
    const base = symbolsOf(side.evaluate(chain, siteAround(type))).find(({ definition }) =>
      isClassLike(definition.kind),
    );
    if (!base) return [];
    const name = base.definition.name
      ? `[\\w<.\\s&]*${wordPattern(base.definition.name)}`
      : "\\s*\\{";
    return new RegExp(`\\b(${loosening.join("|")})<${name}`).test(text) ? [] : base;
  });
}
