import { isCallable, isClassLike } from "../facts/facts.js";
import { nearest } from "./paths.js";
import type { Entity, Value } from "./values.js";

/** More definitions than this under one name are no answer. */
const MAX_ALTERNATIVES = 12;

/** Of the definitions that a name fits, those most likely meant: one for each file. */
export function choose(candidates: Entity[], from: string, isCalled: boolean): Value | undefined {
  if (candidates.length <= 1) return candidates.length === 1 ? { symbols: candidates } : undefined;
  let left = candidates;
  const prefer = (fits: (symbol: Entity) => boolean) => {
    const fitting = left.filter(fits);
    if (fitting.length > 0) left = fitting;
  };
  prefer(
    ({ definition: { kind } }) => isCallable(kind) === isCalled || (!isCalled && isClassLike(kind)),
  );
  prefer(({ definition }) => !definition.isDeclaration);
  prefer(({ definition }) => definition.kind !== "type");
  prefer(({ file }) => file.path === from);
  const files = new Map<string, Entity>();
  for (const symbol of nearest(from, left, ({ file }) => file.path)) {
    if (!files.has(symbol.file.path)) files.set(symbol.file.path, symbol);
  }
  const symbols = [...files.values()];
  if (symbols.length === 1) return { symbols };
  // A namespace, or a class that Ruby reopens, is one thing in many files. The file named for it is its home.
  const [{ definition, file }] = symbols as [Entity];
  const isOneThing =
    definition.kind === "namespace" ||
    (definition.kind === "class" && file.language.rules.reopensClasses);
  if (!isOneThing) return symbols.length <= MAX_ALTERNATIVES ? { symbols } : undefined;
  const stem = `/${definition.name.toLowerCase().replaceAll("_", "")}.`;
  const home = candidates.find((each) =>
    `/${each.file.path.toLowerCase().replaceAll("_", "")}`.includes(stem),
  );
  return { symbols: [home ?? (symbols[0] as Entity)] };
}
