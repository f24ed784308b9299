import { stringValue } from "../../facts/expressions.js";
import { type Definition, scopeOf } from "../../facts/facts.js";
import type { Language } from "../../resolve/language.js";
import query from "./facts.scm";
import { FORMS } from "./forms.js";
import { prepare, repair } from "./grammar-gaps.js";
import { rules } from "./imports.js";
import jsx from "./jsx.scm";
import { references } from "./references.js";
import { refine } from "./refine.js";
import { shapes } from "./shapes.js";
import { statement } from "./statements.js";

/** How a template may pass a prop, other than by its name. */
export function propSpellings({ kind, name }: Definition): string[] {
  const kebab = name.replace(/(?<=.)[A-Z]/g, "-$&").toLowerCase();
  if (kind !== "field" || !/^[a-z].*[A-Z]/.test(name)) return [];
  return name === "modelValue" ? [kebab, "v-model"] : [kebab];
}

export const tsxQuery = query + jsx;

export const typescript: Language = {
  name: "typescript",
  dialects: [
    { grammar: "typescript", extensions: ["ts", "mts", "cts"], query, repair },
    { grammar: "tsx", extensions: ["tsx"], query: tsxQuery, repair },
  ],
  syntax: {
    forms: FORMS,
    statement,
    refine,
    nameOf: (name) => stringValue(name) ?? name.text,
    shapes,
    hoists: true,
    bindsDefinitions: true,
    freeNames: "nowhere",
    listsExports: true,
    isPublic: ({ name, signature }) => !name.startsWith("#") && !/^private\b/.test(signature),
    isDeclaration: ({ type }) => type.endsWith("_signature") && type !== "property_signature",
    prepare,
  },
  rules,
  references,
  usedFrom: ["astro"],
  moduleWord: (path) => /([^/]+?)(\/index)?(\.d)?\.\w+$/.exec(path)?.[1],
  otherSpellings: (member) => (/Props$/.test(scopeOf(member)) ? propSpellings(member) : []),
  calledImplicitly: /^(constructor|toJSON|valueOf|then)$/,
};
