import { isClassLike, isName, MODULE, qualify } from "../facts/facts.js";
import type { Evaluator } from "./evaluator.js";
import type { KnownBase } from "./reference-rules.js";
import { declarationsOf, hasKnownBases, hierarchyOf } from "./types.js";
import { type Entity, siteAround } from "./values.js";

/** A base of one of the project's types that the project does not define. */
export interface OutsideBase {
  /** With its module, and dots. Where the facts lack it, the heading of the type that names it. */
  name: string;
  known?: KnownBase;
}

/** The outside bases of a type and of its ancestors. */
export function outsideBasesOf(evaluator: Evaluator, type: Entity): OutsideBase[] {
  return hierarchyOf(evaluator, type)
    .filter((each) => !hasKnownBases(evaluator, each))
    .flatMap((each) => declarationsOf(evaluator, each))
    .flatMap((part) => basesNamedBy(evaluator, part));
}

function basesNamedBy(evaluator: Evaluator, type: Entity): OutsideBase[] {
  const { file, definition } = type;
  const { bases = [], baseCount = bases.length, signature } = definition;
  const named = bases.flatMap((chain) => {
    const base = evaluator.typeOf(evaluator.evaluate(chain, siteAround(type)));
    if (base && isClassLike(base.definition.kind)) return [];
    const parts = qualify(file, chain).filter(isName);
    const name = parts.join(".").replace(new RegExp(`^${MODULE}\\.?`), "");
    return { name, known: file.language.references?.outsideBases?.known(name, definition) };
  });
  return baseCount > bases.length ? [...named, { name: signature }] : named;
}
