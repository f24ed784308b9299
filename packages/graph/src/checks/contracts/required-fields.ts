import { listSome } from "@codelens/findings";
import { uniqueBy } from "@codelens/findings/lists";
import type { Comparison } from "../../compare/comparison.js";
import type { DefinitionChange } from "../../compare/definition-changes.js";
import type { Reference } from "../../compare/uses.js";
import type { Contracts, Literal } from "../../facts/contracts.js";
import {
  type Chain,
  type Definition,
  isClassLike,
  MODULE,
  OWN,
  qualify,
} from "../../facts/facts.js";
import { moduleWordOf } from "../../resolve/language.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Entity, SourceFile } from "../../resolve/values.js";
import { hasWord } from "../../resolve/word-pattern.js";
import { pointAt } from "../references/describe.js";
import { type Breach, contractCheck, filesNaming } from "./contract.js";
import { requiredAt } from "./expected-types.js";

/** A type is followed to the functions that take it, and those to their callers. */
const ROUNDS = 2;

const isRequired = (each: Definition) => each.isRequired;

function isSuspect({ before, after, aspects }: DefinitionChange, { literals, typing }: Contracts) {
  if (!literals || aspects.has("gone")) return false;
  if (after.some(isRequired)) return !before.some(isRequired);
  const [was, now] = [before[0], after[0]];
  if (typing !== "structural" || !was || !now) return false;
  // It may take or extend a type that asks for more.
  const isRetyped = now.parameters?.list.some(
    ({ type }, at) => type !== was.parameters?.list[at]?.type,
  );
  return aspects.has("bases") || Boolean(isRetyped && now.parameterTypes);
}

/** A literal, an element or a model's constructor lacks a field that its type now requires. */
export const missingField = contractCheck(isSuspect, (comparison, suspects) => {
  const { now } = comparison;
  // Nothing that the change left as it was names a new type or function.
  const changes = suspects.filter((change) => {
    const { definitions = [] } = comparison.fileOf(change).before?.outline ?? {};
    const holder = holderOf(change.definition);
    return definitions.some(({ qualified }) => qualified === holder);
  });
  const files = new Set(changes.map(({ path }) => path));
  const words = new Set(
    changes.flatMap(({ path, definition }) => {
      const file = now.project.file(path);
      return file ? wordsFor(file, holderOf(definition)) : [];
    }),
  );
  const searched = new Set<string>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const path of files) addUsers(now.project.file(path), words);
    const fresh = [...words].filter((word) => !searched.has(word));
    for (const word of fresh) searched.add(word);
    const isWanted = (text: string, word: string) => round === 0 || isCalled(text, word);
    for (const path of filesNaming(comparison, fresh, isWanted)) files.add(path);
  }
  const added = new Set(
    changes.flatMap(({ definition }) => (definition.isRequired ? definition.name : [])),
  );
  return [...files].flatMap((path) => {
    const file = now.project.file(path);
    if (!file || file.language.references?.isUntyped) return [];
    addUsers(file, words);
    const literals = now.facts(path)?.literals ?? [];
    return literals
      .filter(({ chain }) => mentions(file, chain, words))
      .flatMap((literal) => breachOf(comparison, file, literal, added) ?? []);
  });
});

/** As a function, an element, or a module that a default export is taken from. */
const isCalled = (text: string, word: string) =>
  [`${word}(`, `${word}<`, `<${word}`, `/${word}`, `: ${word}`].some((form) => text.includes(form));

/** The qualified name of the nearest definition by which other code reaches one. */
function holderOf({ qualified, isRequired }: Definition): string {
  const [outer = ""] = qualified.split("{");
  return isRequired && outer === qualified ? qualified.slice(0, qualified.lastIndexOf(".")) : outer;
}

function wordsFor(file: SourceFile, qualified: string): string[] {
  const [name = "", owner] = qualified.split(".").reverse();
  const word = name === file.language.rules.constructorName && owner ? owner : name;
  const isDefault = file.exported.get("default")?.some((chain) => qualify(file, chain)[0] === word);
  const words = [
    word,
    ...(isDefault || word === "default" ? [moduleWordOf(file.language, file.path)] : []),
  ];
  return words.filter((each) => each !== "default" && /^[\w$.-]+$/.test(each));
}

function mentions(file: SourceFile, [head = "", ...steps]: Chain, words: Set<string>): boolean {
  if (steps.some((step) => words.has(step))) return true;
  if (head[0] === MODULE)
    return steps[0] === "default" && [...words].some((word) => hasWord(head, word));
  const own = head[0] === OWN ? file.all[Number(head.slice(1))]?.definition.qualified : head;
  return (
    own
      ?.split(/[.{]/)
      .some(
        (name) =>
          words.has(name) ||
          (name === "default" && words.has(moduleWordOf(file.language, file.path))),
      ) === true
  );
}

/** Adds the names of a file's types and functions that extend, hold or take one of the words. */
function addUsers(file: SourceFile | undefined, words: Set<string>): void {
  for (const { definition } of file?.all ?? []) {
    const { kind, bases = [], value, parameterTypes = [], qualified } = definition;
    const isStructural = file?.language.syntax.shapes?.contracts?.typing === "structural";
    const held = value && (kind === "type" || kind === "field") ? [value] : [];
    const chains = isStructural ? [...bases, ...held, ...parameterTypes] : bases;
    if (!file || !chains.some((chain) => mentions(file, chain, words))) continue;
    const [outer = ""] = qualified.split("{");
    const holder =
      kind === "field" && outer === qualified
        ? qualified.slice(0, qualified.lastIndexOf("."))
        : outer;
    for (const word of wordsFor(file, holder)) words.add(word);
  }
}

function missingIn(side: Snapshot, reference: Reference, keys: string[]): Entity[] {
  return requiredAt(side, reference).filter(({ definition }) => !keys.includes(definition.name));
}

function breachOf(
  comparison: Comparison,
  file: SourceFile,
  literal: Literal,
  added: Set<string>,
): Breach | undefined {
  const { old, now } = comparison;
  const { chain, within, keys, line } = literal;
  const missing = missingIn(now, { chain, site: { file, within } }, keys);
  if (missing.length === 0) return undefined;
  const oldFile = old.project.file(comparison.oldPathOf(file.path));
  const keyOf = (source: SourceFile, each: Literal) =>
    String([qualify(source, each.chain), each.keys]);
  const twin =
    oldFile &&
    old
      .facts(oldFile.path)
      ?.literals?.find((each) => keyOf(oldFile, each) === keyOf(file, literal));
  const before = twin
    ? missingIn(old, { chain: twin.chain, site: { file: oldFile, within: twin.within } }, keys)
    : [];
  // One that lacked a field already passes in some way that is not seen here.
  if (
    before.length > 0 ||
    (!twin && !missing.every(({ definition }) => added.has(definition.name)))
  )
    return undefined;
  const names = listSome(uniqueBy(missing.map(({ definition }) => `\`${definition.name}\``)));
  const [{ file: home, definition }] = missing as [Entity];
  const owner = home.all[definition.parent ?? -1]?.definition;
  const type = owner?.name && isClassLike(owner.kind) ? `\`${owner.name}\`` : "Its type";
  return {
    file: file.path,
    line,
    title: `This gives nothing for ${names}, which ${missing.length > 1 ? "are" : "is"} now required`,
    explanation: `${type} requires ${names} after the change, and this leaves ${missing.length > 1 ? "them" : "it"} out.`,
    recommendation: "Give a value here, or make it optional.",
    evidence: missing.map((each) => pointAt(each, "The required field")),
  };
}
