import { at } from "../../facts/expressions.js";
import { MODULE } from "../../facts/facts.js";
import { childOfType, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language } from "../../resolve/language.js";
import { rules } from "../java/rules.js";
import { headingEnd, nameOf, refine } from "./declarations.js";
import query from "./facts.scm";
import { forms, namesIn, unquoted } from "./forms.js";
import { withClosedMembers, withoutMisreadForms } from "./grammar-gaps.js";
import { references } from "./references.js";
import { shapes } from "./shapes.js";

function statement(node: Node, out: Statements): void {
  if (node.type.endsWith("_declaration")) {
    out.extension(node, childOfType(node, ".")?.previousNamedSibling ?? null);
    return;
  }
  for (const name of node.descendantsOfType("identifier")) out.ignore(name);
  const names = namesIn(childOfType(node, "qualified_identifier"));
  const parts = names.map(unquoted);
  const value = at(names.at(-1) ?? node, MODULE, ...parts);
  if (node.type === "package_header") out.namespace(parts.join("."));
  else if (childOfType(node, "*")) out.importAll(value);
  else {
    const alias = childOfType(node, "identifier");
    const name = alias ? unquoted(alias) : (parts.at(-1) ?? "");
    out.import(value, name);
    if (/^\p{Ll}/u.test(name)) out.importExtension(name, value);
  }
}

export const kotlin: Language = {
  name: "kotlin",
  dialects: [{ grammar: "kotlin", extensions: ["kt"], query, repair: withClosedMembers }],
  syntax: {
    forms,
    statement,
    shapes,
    refine,
    nameOf,
    headingEnd,
    prepare: withoutMisreadForms,
    hoists: false,
    bindsDefinitions: false,
    freeNames: "shared",
    isPublic: ({ name, kind, signature }) =>
      name !== "(anonymous)" &&
      !/^[^(]*\bprivate\b/.test(signature) &&
      // A constructor's parameter is no property without `val` or `var`.
      !(kind === "field" && /^(vararg )?\w+:/.test(signature)),
  },
  rules,
  references,
  namespaceKeyword: "package",
  usedFrom: ["kts", "scala", "groovy"],
  calledImplicitly:
    /^(toString|equals|hashCode|invoke|get|set|[gs]etValue|plus|minus|times|div|contains|compareTo|iterator)$/,
};
