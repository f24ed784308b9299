import type { Declaration } from "../../facts/captures.js";
import { at, type Form, followedBy, memberOf, SELF, stringValue } from "../../facts/expressions.js";
import { BASE, CALL, INSTANCE, MODULE, NEW, UNKNOWN } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language, Rules } from "../../resolve/language.js";
import { folderOf, joinPath } from "../../resolve/paths.js";
import query from "./facts.scm";
import { references } from "./references.js";
import { shapes } from "./shapes.js";

const partsOf = (name: string) => name.split("\\").filter(Boolean);

const chainOf = (name: string) => [...(name[0] === "\\" ? [MODULE] : []), ...partsOf(name)];

const name: Form = (node, read) => {
  const text = node.text.toLowerCase();
  if (text === "parent") return at(node, SELF, INSTANCE, BASE);
  return text === "self" || text === "static" ? at(node, SELF) : form.typeName(node, read);
};

const access =
  (object: string): Form =>
  (node, read) => {
    const member = field(node, "name");
    return member?.type === "name" ? memberOf(read(field(node, object)), member) : undefined;
  };

const methodCall =
  (object: string): Form =>
  (node, read) =>
    followedBy(access(object)(node, read), CALL);

const forms: Record<string, Form> = {
  name,
  relative_scope: name,
  primitive_type: (node, read) => (node.text === "static" ? name(node, read) : undefined),
  variable_name: (node, read) =>
    node.text === "$this" ? form.self(node, read) : at(node, node.text),
  qualified_name: (node) => at(node.lastNamedChild ?? node, ...chainOf(node.text)),
  member_access_expression: access("object"),
  nullsafe_member_access_expression: access("object"),
  member_call_expression: methodCall("object"),
  nullsafe_member_call_expression: methodCall("object"),
  scoped_call_expression: methodCall("scope"),
  function_call_expression: form.call("function"),
  class_constant_access_expression: (node, read) =>
    memberOf(read(node.firstNamedChild) ?? at(node, UNKNOWN), node.lastNamedChild),
  object_creation_expression: (node, read) => followedBy(read(node.firstNamedChild), NEW),
  clone_expression: form.firstChild,
  parenthesized_expression: form.firstChild,
  named_type: form.firstChild,
  optional_type: form.firstChild,
  union_type: form.nullable,
  type_list: form.nullable,
};

function statement(node: Node, out: Statements): void {
  if (node.type === "namespace_definition") {
    out.namespace(partsOf(field(node, "name")?.text ?? "").join("."));
  } else if (node.type === "namespace_use_declaration") {
    const prefix = node.namedChildren.find(({ type }) => type === "namespace_name")?.text ?? "";
    for (const clause of node.descendantsOfType("namespace_use_clause")) {
      const parts = partsOf(`${prefix}\\${clause.firstNamedChild?.text}`);
      out.import(at(clause, MODULE, ...parts), field(clause, "alias")?.text ?? parts.at(-1));
    }
  } else {
    // A plain path, or `__DIR__ . "/path"`.
    const source = node.descendantsOfType(["string", "encapsed_string"]).at(-1);
    const path = stringValue(source);
    if (source && path) out.import(at(source, MODULE + path));
  }
}

const rules: Rules = {
  module(specifier, from, project) {
    if (specifier === "") return { namespace: "" };
    return project.moduleAmong([joinPath(folderOf(from), specifier), joinPath(specifier)]);
  },
  hasGlobalNames: true,
  constructorName: "__construct",
};

/** Takes a missing type from `@var`, `@return` or `@param` in the comment above. */
function withDocumentedType(declared: Declaration): Declaration {
  const { kind, node, name, type } = declared;
  const isParameter = kind === "local" && node.parent?.type === "simple_parameter";
  if (type || !(isParameter || kind === "field" || kind === "method" || kind === "function"))
    return declared;
  const above = (isParameter ? node.parent?.parent?.parent : node)?.previousNamedSibling;
  const comment = above?.type === "comment" ? above.text : "";
  const tag = isParameter ? "param" : kind === "field" ? "var" : "return";
  const tags = [...comment.matchAll(/@(\w+)[ \t]+(\S+)(?:[ \t]+(\$\w+))?/g)];
  const written = tags.find(
    ([, own, , variable]) => own === tag && (!isParameter || variable === name.text),
  )?.[2];
  const path = /^\??([\w\\]+|\$this)(?:\|null)?$/.exec(written ?? "")?.[1];
  if (!path) return declared;
  const chain = /^(self|static|\$this)$/.test(path) ? [SELF] : chainOf(path);
  return { ...declared, documentedType: at(name, ...chain) };
}

export const php: Language = {
  name: "php",
  dialects: [{ grammar: "php", extensions: ["php"], query }],
  syntax: {
    forms,
    statement,
    shapes,
    hoists: true,
    bindsDefinitions: false,
    freeNames: "shared",
    refine: withDocumentedType,
    nameOf({ text, type }, kind) {
      if (kind === "field") return text.replace("$", "");
      if (type === "class") return "(anonymous)";
      return kind === "namespace" ? partsOf(text).join(".") : text;
    },
    isPublic: ({ signature }) => !/^[^(]*\bprivate\b/.test(signature),
  },
  rules,
  references,
};
