import { type Chain, isCallable, isClassLike } from "../facts/facts.js";
import type { Evaluator } from "./evaluator.js";
import { extensionsNamed, heldBy } from "./extensions.js";
import { implicitTypeOf } from "./free-names.js";
import { outsideBasesOf } from "./outside-bases.js";
import { hierarchyOf, ownMembers } from "./types.js";
import { definitionsAround, type Entity, type Site } from "./values.js";

// What a call may mean in a language whose members can be named bare, beside the definition that it resolves to.

const namesakesOf = ({ project }: Evaluator, { file, definition }: Entity) =>
  project.definitionsNamed(definition.name, file.language.rules);

const isTopLevel = ({ definition }: Entity) => definition.parent === undefined;

/** Whether a function has the name of a class, and so is called as its constructors are. */
export const hasFactory = (evaluator: Evaluator, type: Entity) =>
  type.file.language.rules.extensions === "scoped" &&
  namesakesOf(evaluator, type).some(({ definition }) => definition.kind === "function");

/** Whether an extension is called by way of its own class, and so is given its receiver as an argument. */
export const isCalledOnHolder = ({ definition }: Entity, type: Entity | undefined) =>
  definition.qualified === `${type?.definition.qualified}.${definition.name}`;

/** `undefined` where some overloads may be out of sight. */
export function overloadsInSight(
  evaluator: Evaluator,
  callee: Entity,
  chain: Chain,
  site: Site,
): Entity[] | undefined {
  const { file, definition } = callee;
  const { name, qualified, isLocal, receiver, parent = -1 } = definition;
  // A language with no extensions passes the receiver as one more argument.
  if (isLocal || (receiver && file.language !== site.file.language)) return undefined;
  // Where a class can be reopened, a later definition replaces an earlier one.
  if (file.language.rules.reopensClasses) return file.symbols.get(qualified);
  const holder = file.all[parent];
  const types = [holder ?? [], receiverTypes(evaluator, chain, site)]
    .flat()
    .flatMap((each) => hierarchyOf(evaluator, each));
  if (types.some((each) => each.definition.isLocal)) return undefined;
  const members = types.flatMap((each) => ownMembers(evaluator, each, name));
  // A library is unlikely to have an overload of a name of several words.
  const isOwnName = /[a-z][A-Z]/.test(name) && !members.some((each) => each.definition.isOverride);
  const mayBeInherited = types.some((type) =>
    outsideBasesOf(evaluator, type).some(({ known }) =>
      known
        ? known.members?.test(name)
        : !isOwnName ||
          type.file.language.references?.outsideBases?.commonMembers.test(name) !== false,
    ),
  );
  if (mayBeInherited) return undefined;
  const functions =
    holder && chain.length > 1 ? [] : namesakesOf(evaluator, callee).filter(isTopLevel);
  if (functions.some((each) => isClassLike(each.definition.kind))) return undefined;
  const others = [...members, ...functions, ...extensionsNamed(evaluator, name, site)];
  return [...new Set([callee, ...others.filter((each) => isCallable(each.definition.kind))])];
}

function receiverTypes(evaluator: Evaluator, chain: Chain, site: Site): Entity[] {
  if (chain.length === 1)
    return [...definitionsAround(site)].flatMap((each) => implicitTypeOf(evaluator, each) ?? []);
  const held = heldBy(evaluator, evaluator.evaluate(chain.slice(0, -1), site));
  if (held && "instance" in held) return [held.instance];
  return held && "symbols" in held ? held.symbols : [];
}
