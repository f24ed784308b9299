import { capitalize } from "@codelens/findings";

const wordsOf = (name: string) => name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z\d]+/g) ?? [];

export const pascalCase = (name: string) => wordsOf(name).map(capitalize).join("");
export const camelCase = (name: string) => pascalCase(name).replace(/^./, (it) => it.toLowerCase());
export const snakeCase = (name: string) => wordsOf(name).join("_").toLowerCase();

/** The same for all spellings of a name. */
export const letters = (name: string) => name.replace(/[^a-z\d]/gi, "").toLowerCase();

/** Writes `name` as `model` is written, where that differs from `original`. */
export function spelledLike(name: string, model: string, original: string): string | undefined {
  const at = model.lastIndexOf(original);
  if (at >= 0) return model.slice(0, at) + name + model.slice(at + original.length);
  return [camelCase, pascalCase, snakeCase].find((spell) => spell(original) === model)?.(name);
}

/** Templates and queries read a getter as a property, and a scope by its short name. */
export function spellingsOf(name: string): string[] {
  const rest = /^(?:get|is|scope)([A-Z]\w+?)(?:Attribute)?$/.exec(name)?.[1];
  const spell = name.endsWith("Attribute") ? snakeCase : camelCase;
  return rest ? [name, spell(rest)] : [name];
}
