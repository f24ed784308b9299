import type { Comparison } from "../../compare/comparison.js";
import type { DefinitionChange } from "../../compare/definition-changes.js";
import type { FileChange } from "../../compare/file-changes.js";
import { throughVariables, type Use } from "../../compare/uses.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Entity, Value } from "../../resolve/values.js";
import type { Context } from "./break.js";

/** A function that returns another type of the project's, or a variable that holds one. */
export interface ChangedResult {
  change: DefinitionChange;
  symbol: Entity;
  was: Entity;
  is: Entity;
}

export function changedResults(
  comparison: Comparison,
  files: readonly FileChange[],
): ChangedResult[] {
  return files
    .flatMap(({ definitions }) => definitions)
    .filter(
      ({ aspects, before, after }) => aspects.has("result") && before[0]?.value && after[0]?.value,
    )
    .flatMap((change) => {
      const before = resultOf(comparison.old, change.oldPath, change.before[0]?.qualified);
      const after = before && resultOf(comparison.now, change.path, change.definition.qualified);
      if (!before || !after) return [];
      const isSame =
        before.type.definition.qualified === after.type.definition.qualified &&
        before.type.file.path === comparison.oldPathOf(after.type.file.path);
      return isSame ? [] : { change, symbol: after.symbol, was: before.type, is: after.type };
    });
}

function resultOf(side: Snapshot, path: string, qualified = "") {
  const [symbol] = side.project.file(path)?.symbols.get(qualified) ?? [];
  const type = symbol && typeOfValue(side.held(symbol));
  return type && { symbol, type };
}

const typeOfValue = (value: Value | undefined): Entity | undefined =>
  value &&
  ("list" in value ? typeOfValue(value.list) : "instance" in value ? value.instance : undefined);

/** The changed result that a use takes a member of, at any depth. */
export function changedResultIn({ now }: Context, use: Use, results: readonly ChangedResult[]) {
  if (results.length === 0) return undefined;
  for (const { chain, site } of throughVariables(use)) {
    for (let length = chain.length - 1; length > 0; length--) {
      const value = now.whole(now.evaluate(chain.slice(0, length), site, true));
      const symbols = value && "symbols" in value ? value.symbols : [];
      const result = results.find(({ symbol }) => symbols.includes(symbol));
      if (result) return result;
    }
  }
  return undefined;
}
