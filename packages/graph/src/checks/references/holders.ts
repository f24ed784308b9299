import type { Reference } from "../../compare/uses.js";
import { isClassLike, MODULE } from "../../facts/facts.js";
import type { Evaluator } from "../../resolve/evaluator.js";
import { folderOf } from "../../resolve/paths.js";
import { symbolsOf, type Value } from "../../resolve/values.js";

/** The module or type in which the last name is looked up. A variable stands for the type of its value. */
export function holderOf(side: Evaluator, { chain, site }: Reference): Value | undefined {
  const { file } = site;
  const [name = ""] = chain;
  if (chain.length > 1) {
    const value = side.evaluate(chain.slice(0, -1), site);
    const [symbol] = symbolsOf(value);
    if (value && "symbols" in value && value.isUnion) return undefined;
    return symbol && !isClassLike(symbol.definition.kind) ? side.held(symbol) : value;
  }
  if (name[0] === MODULE || file.language.references?.isBuiltIn(name)) return undefined;
  if (file.language.rules.sharesFolder)
    return file.wildcards.length === 0 ? { folder: folderOf(file.path) } : undefined;
  // A bare name may also come from another package, or be a member that a class's body sees.
  if (file.language.syntax.freeNames === "shared") return undefined;
  const isMember = file.definitions.some((each) => each.name === name && each.parent !== undefined);
  return isMember ? undefined : { module: file.path };
}
