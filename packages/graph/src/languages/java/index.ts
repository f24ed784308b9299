import { asDeclared, at, type Form, followedBy, memberOf, SELF } from "../../facts/expressions.js";
import { BASE, CALL, INSTANCE, MODULE, NEW } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language } from "../../resolve/language.js";
import query from "./facts.scm";
import { references } from "./references.js";
import { rules } from "./rules.js";
import { shapes } from "./shapes.js";

const dotted: Form = (node, read) => memberOf(read(node.firstNamedChild), node.lastNamedChild);

const forms: Record<string, Form> = {
  identifier: form.plainName,
  type_identifier: (node, read) => (node.text === "var" ? undefined : form.typeName(node, read)),
  this: form.self,
  super: (node) => at(node, SELF, INSTANCE, BASE),
  field_access: form.member("object", "field"),
  scoped_type_identifier: dotted,
  method_reference: (node, read) => (node.namedChildCount > 1 ? dotted(node, read) : undefined),
  method_invocation(node, read) {
    const [object, name] = [field(node, "object"), field(node, "name")];
    return followedBy(object ? memberOf(read(object), name) : asDeclared(read(name)), CALL);
  },
  explicit_constructor_invocation: (node) =>
    node.text.startsWith("this") ? at(node, SELF, NEW) : undefined,
  object_creation_expression: form.construction("type"),
  cast_expression: form.ofType("type"),
  generic_type: form.firstChild,
  annotated_type: form.lastChild,
  catch_type: (node, read) =>
    node.namedChildCount === 1 ? form.firstChild(node, read) : undefined,
  parenthesized_expression: form.firstChild,
};

function statement(node: Node, out: Statements): void {
  const names =
    node.namedChildren
      .find(({ type }) => type.endsWith("identifier"))
      ?.descendantsOfType("identifier") ?? [];
  for (const name of names) out.ignore(name);
  const parts = names.map(({ text }) => text);
  const value = at(names.at(-1) ?? node, MODULE, ...parts);
  if (node.type === "package_declaration") out.namespace(parts.join("."));
  else if (node.lastNamedChild?.type === "asterisk") out.importAll(value);
  else out.import(value, parts.at(-1));
}

export const java: Language = {
  name: "java",
  dialects: [{ grammar: "java", extensions: ["java"], query }],
  syntax: {
    forms,
    statement,
    shapes,
    hoists: false,
    bindsDefinitions: false,
    freeNames: "shared",
    nameOf: (name) => (name.type === "class_body" ? "(anonymous)" : name.text),
    isPublic: ({ name, signature }) => name !== "(anonymous)" && !/\bprivate\b/.test(signature),
  },
  rules,
  references,
  namespaceKeyword: "package",
  usedFrom: ["scala", "groovy"],
  calledImplicitly: /^valueOf$/,
};
