import type { Comparison } from "../../compare/comparison.js";
import type { DefinitionChange } from "../../compare/definition-changes.js";
import type { Literal } from "../../facts/contracts.js";
import { type Chain, type Definition, MODULE, OWN, qualify } from "../../facts/facts.js";
import { moduleWordOf } from "../../resolve/language.js";
import type { SourceFile } from "../../resolve/values.js";
import { contractsOf, filesNaming } from "./contract.js";

/**
 * The literals that may be of the changed types. One need not name its type, so the search goes on
 * from a type to what takes, holds or extends it, and from there to the callers.
 */
export function literalsNear(comparison: Comparison, changes: DefinitionChange[]) {
  const { now } = comparison;
  const filesAt = (paths: Iterable<string>) =>
    [...new Set(paths)].flatMap((path) => now.project.file(path) ?? []);
  const words = new Set(
    changes.flatMap(({ path, definition }) =>
      filesAt([path]).flatMap((file) => wordsFor(file, definition)),
    ),
  );
  const changed = changes.map(({ path }) => path);
  for (const file of filesAt(changed)) addUsers(file, words);
  const searched = new Set(words);
  const naming = filesNaming(comparison, searched, () => true);
  for (const file of filesAt(naming)) addUsers(file, words);
  const further = [...words].filter((word) => !searched.has(word));
  const calling = filesNaming(comparison, further, mayPassLiteral);

  return filesAt([...changed, ...naming, ...calling]).flatMap((file) =>
    (now.facts(file.path)?.literals ?? []).flatMap((literal): [SourceFile, Literal][] =>
      mentions(file, literal.chain, words) ? [[file, literal]] : [],
    ),
  );
}

/** As a function, an element, a written type, or a module that a default export is taken from. */
const mayPassLiteral = (text: string, word: string) =>
  [`${word}(`, `${word}<`, `<${word}`, `/${word}`, `: ${word}`].some((form) => text.includes(form));

/** The qualified name of the nearest definition by which other code reaches one. */
export function holderOf({ qualified, kind, isRequired }: Definition): string {
  const [outer = ""] = qualified.split("{");
  const isMember = outer === qualified && (isRequired || kind === "field");
  // A type that stands in no definition describes its file, as the props of a component do.
  return isMember ? qualified.slice(0, qualified.lastIndexOf(".")) : outer || "default";
}

function wordsFor(file: SourceFile, definition: Definition): string[] {
  const [name = "", owner] = holderOf(definition).split(".").reverse();
  const word = name === file.language.rules.constructorName && owner ? owner : name;
  const isDefault =
    word === "default" ||
    file.exported.get("default")?.some((chain) => qualify(file, chain)[0] === word);
  const words = isDefault ? [word, moduleWordOf(file.language, file.path)] : [word];
  return words.filter((each) => each !== "default" && /^[\w$.-]+$/.test(each));
}

function mentions(file: SourceFile, [head = "", ...steps]: Chain, words: Set<string>): boolean {
  let names = [head];
  if (head[0] === MODULE)
    names = steps[0] === "default" ? [...head.split("/"), ...head.split(/[/.]/)] : [];
  else if (head[0] === OWN) {
    const own = file.all[Number(head.slice(1))]?.definition.qualified.split(/[.{]/) ?? [];
    names = own.map((name) => (name === "default" ? moduleWordOf(file.language, file.path) : name));
  }
  return [...names, ...steps].some((name) => words.has(name));
}

/** Adds the names of a file's types and functions that extend, hold or take one of the words. */
function addUsers(file: SourceFile, words: Set<string>): void {
  const isStructural = contractsOf(file.language).typing === "structural";
  for (const { definition } of file.all) {
    const { kind, bases = [], value, parameterTypes = [] } = definition;
    const held = value && (kind === "type" || kind === "field") ? [value] : [];
    const chains = isStructural ? [...bases, ...held, ...parameterTypes] : bases;
    if (chains.some((chain) => mentions(file, chain, words)))
      for (const word of wordsFor(file, definition)) words.add(word);
  }
}
