import { type Chain, INSTANCE, isClassLike, isDistinctive, MODULE } from "../facts/facts.js";
import { importedAs } from "../facts/syntax.js";
import type { Evaluator } from "./evaluator.js";
import { choose, fullName } from "./names.js";
import { namespacesSeenFrom } from "./namespaces.js";
import { hierarchyOf } from "./types.js";
import {
  definitionsAround,
  type Entity,
  type Site,
  siteAround,
  symbolsOf,
  type Value,
} from "./values.js";

/** Every extension of this name, whether or not a file can see it. */
export function extensionsNamed({ project }: Evaluator, name: string, { file }: Site): Entity[] {
  const find = () =>
    project.definitionsNamed(name, file.language.rules).filter((each) => each.definition.receiver);
  return project.remember(`extensions ${file.language.name} ${name}`, find) ?? [];
}

/** The type of the project's that an extension is for. */
export const extendedBy = (evaluator: Evaluator, extension: Entity) =>
  evaluator.typeOf(evaluator.evaluate(extension.definition.receiver ?? [], siteAround(extension)));

interface Receiver {
  /** `undefined` for something outside the project. */
  value: Value | undefined;
  /** As it is written. */
  chain: Chain;
}

/** The extension that a name means, where its receiver has no such member. */
export function extensionFor(
  evaluator: Evaluator,
  receiver: Receiver,
  name: string,
  site: Site,
  isCalled: boolean,
): Value | undefined {
  const isPackage = receiver.value && "namespace" in receiver.value && receiver.chain[0] === MODULE;
  if (isPackage && !/^\p{Lu}/u.test(receiver.chain.at(-1) ?? "")) return undefined;
  const named = extensionsNamed(evaluator, name, site);
  if (named.length === 0) return undefined;
  const imports = site.file.exported.get(importedAs(name)) ?? [];
  const imported = new Set(imports.map((chain) => chain.slice(1).join(".")));
  const held = heldBy(evaluator, receiver.value);
  const type = held && "instance" in held ? held.instance : symbolsOf(held)[0];
  const source = symbolsOf(receiver.value)[0]?.definition.value ?? receiver.chain;
  const fitting = named.filter((each) => {
    const isImported = imported.has(fullName(each));
    // An import of the name from elsewhere comes before what is merely in sight.
    if (!isImported && (imported.size > 0 || !isInSight(evaluator, each, site))) return false;
    const written = each.definition.receiver ?? [];
    const extended = extendedBy(evaluator, each);
    if (type)
      return (
        !extended || hierarchyOf(evaluator, type).some((it) => fullName(it) === fullName(extended))
      );
    if (extended && !(held && "opaque" in held)) return false;
    // A type that is not seen may have a member of this name itself, unless the name is rare.
    const isOfType = source.at(-1) === INSTANCE && source.at(-2) === written.at(-1);
    return isImported || isOfType || isDistinctive(name);
  });
  return choose(fitting, site.file.path, isCalled);
}

/** A variable stands for its value. */
export function heldBy(evaluator: Evaluator, value: Value | undefined): Value | undefined {
  const [symbol] = symbolsOf(value);
  return symbol && !isClassLike(symbol.definition.kind) ? evaluator.held(symbol) : value;
}

function isInSight(evaluator: Evaluator, extension: Entity, site: Site): boolean {
  const holder = extension.file.all[extension.definition.parent ?? -1];
  if (holder && extension.file.language.rules.extensions === "scoped")
    return [...definitionsAround(site)].some((each) =>
      hierarchyOf(evaluator, each).includes(holder),
    );
  const seen = namespacesSeenFrom(evaluator, site);
  const outer = holder?.file.all[holder.definition.parent ?? -1];
  return (
    seen.has(outer ? fullName(outer) : (extension.file.namespace ?? "")) ||
    (holder !== undefined && seen.has(fullName(holder)))
  );
}
