import { listSome } from "@codelens/findings";
import type { Comparison } from "../../compare/comparison.js";
import type { DefinitionChange } from "../../compare/definition-changes.js";
import type { Contracts, Literal } from "../../facts/contracts.js";
import { type Definition, qualify } from "../../facts/facts.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Entity, SourceFile } from "../../resolve/values.js";
import { unmetRequirement } from "../causes/requirements.js";
import { pointAt } from "../references/describe.js";
import { type Breach, contractCheck, contractsOf } from "./contract.js";
import { requiredAt, requiresFields } from "./expected-types.js";
import { holderOf, literalsNear } from "./literal-search.js";

const isRequired = (each: Definition) => each.isRequired;

function isSuspect({ before, after, aspects }: DefinitionChange, { literals, typing }: Contracts) {
  if (!literals) return false;
  if (after.some(isRequired)) return !before.some(isRequired);
  const [was, now] = [before[0], after[0]];
  if (typing !== "structural" || !was || !now) return false;
  // It may take or extend a type that asks for more.
  const isRetyped = now.parameters?.list.some(
    ({ type, isOptional }, at) =>
      type !== was.parameters?.list[at]?.type && (!isOptional || was.parameters?.list[at]),
  );
  return aspects.has("bases") || Boolean(isRetyped && now.parameterTypes);
}

/** A literal, an element or a model's constructor lacks a field that its type now requires. */
export const missingField = contractCheck(isSuspect, (comparison, suspects) => {
  // Nothing that the change left as it was names a new type or function.
  const changes = suspects.filter((change) => {
    const names = comparison.keep(`names before ${change.path}`, () => {
      const { definitions = [] } = comparison.fileOf(change).before?.outline ?? {};
      return new Set(definitions.map(({ qualified }) => qualified));
    });
    return names.has(holderOf(change.definition)) && mayRequire(comparison.now, change);
  });
  const added = new Set(changes.flatMap(({ after }) => after.filter(isRequired).map(nameOf)));
  return literalsNear(comparison, changes).flatMap(([file, literal]) => {
    if (file.language.references?.isUntyped) return [];
    const missing = missingIn(comparison.now, file, literal);
    if (missing.length === 0) return [];
    const before = missingBefore(comparison, file, literal);
    // One that lacked a field already passes in some way that is not seen here.
    const isNew = before
      ? before.length === 0
      : missing.every(({ definition }) => added.has(definition.name));
    if (!isNew) return [];
    const edit = unmetRequirement(comparison, missing[0] as Entity, changes);
    return { ...describe(file, literal, missing), edit };
  });
});

/** Spares the search where only some classes ask for their fields, and this is none. */
function mayRequire(now: Snapshot, { path, language, owner }: DefinitionChange): boolean {
  if (!owner || !contractsOf(language).requiresFields) return true;
  const [type] = now.project.file(path)?.symbols.get(owner.qualified) ?? [];
  return type !== undefined && requiresFields(now, type);
}

const nameOf = ({ name }: Definition) => name;

function missingIn(side: Snapshot, file: SourceFile, { chain, within, keys }: Literal): Entity[] {
  const given = new Set(keys);
  const required = requiredAt(side, { chain, site: { file, within } });
  return required.filter(({ definition }) => !given.has(definition.name));
}

/** `undefined` for a literal that the change writes or edits. */
function missingBefore(comparison: Comparison, file: SourceFile, literal: Literal) {
  const { old } = comparison;
  const oldFile = old.project.file(comparison.oldPathOf(file.path));
  if (!oldFile) return undefined;
  const keyOf = (source: SourceFile, { chain, keys }: Literal) =>
    `${qualify(source, chain)} ${keys}`;
  const earlier = old.project.remember(
    `literals ${oldFile.path}`,
    () => new Map(old.facts(oldFile.path)?.literals?.map((each) => [keyOf(oldFile, each), each])),
  );
  const same = earlier?.get(keyOf(file, literal));
  return same && missingIn(old, oldFile, same);
}

function describe({ path }: SourceFile, { line }: Literal, missing: Entity[]): Breach {
  const names = listSome(missing.map(({ definition }) => `\`${definition.name}\``));
  const [{ file, definition }] = missing as [Entity];
  const owner = file.all[definition.parent ?? -1]?.definition.name;
  const [noun, pronoun] = missing.length > 1 ? ["fields", "them"] : ["field", "it"];
  return {
    file: path,
    line,
    title: `Missing required ${noun} ${names}`,
    explanation: `${owner ? `\`${owner}\`` : "Its type"} requires ${names} after the change, and this leaves ${pronoun} out.`,
    recommendation: `Give ${pronoun} here, or make ${pronoun} optional.`,
    evidence: missing.map((each) => pointAt(each, "The required field")),
  };
}
