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
    return symbol && !isClassLike(symbol.definition.kind) ? side.held(symbol) : value;
  }
  if (name[0] === MODULE || file.language.references?.isBuiltIn(name)) return undefined;
  if (file.language.rules.sharesFolder)
    return file.wildcards.length === 0 ? { folder: folderOf(file.path) } : undefined;
  // A class's body sees its own members by their bare names.
  const isMember = file.definitions.some((each) => each.name === name && each.parent !== undefined);
  return isMember ? undefined : { module: file.path };
}
