import type { Declaration } from "../../facts/captures.js";
import { at, type Form, followedBy, stringValue } from "../../facts/expressions.js";
import { CALL, INSTANCE, MODULE } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language } from "../../resolve/language.js";
import { baseName, folderOf } from "../../resolve/paths.js";
import query from "./facts.scm";
import { references, rules } from "./rules.js";
import { shapes } from "./shapes.js";

const forms: Record<string, Form> = {
  identifier: form.plainName,
  package_identifier: form.typeName,
  type_identifier: form.typeName,
  selector_expression: form.member("operand", "field"),
  qualified_type: form.member("package", "name"),
  call_expression(node, read) {
    const callee = field(node, "function");
    if (callee?.text === "new")
      return followedBy(read(field(node, "arguments")?.firstNamedChild), INSTANCE);
    // `f[T](x)` reads as a call of an element.
    return callee?.type === "index_expression"
      ? followedBy(read(field(callee, "operand")), CALL)
      : form.call("function")(node, read);
  },
  type_conversion_expression: form.call("type"),
  composite_literal: form.ofType("type"),
  type_assertion_expression: form.ofType("type"),
  unary_expression: (node, read) =>
    /^[&*]/.test(node.text) ? read(field(node, "operand")) : undefined,
  parenthesized_expression: form.firstChild,
  slice_type: form.listOf(form.inner("element")),
  array_type: form.listOf(form.inner("element")),
  map_type: form.listOf(form.inner("value")),
  index_expression: form.itemOf(form.inner("operand")),
  pointer_type: form.firstChild,
  generic_type: form.inner("type"),
  // Of several results, the first is the value and the rest are an error or a flag.
  parameter_list: form.firstChild,
  parameter_declaration: form.inner("type"),
};

function statement(node: Node, out: Statements): void {
  if (node.type === "package_clause") {
    out.namespace(node.lastNamedChild?.text ?? "");
    return;
  }
  const source = field(node, "path");
  const path = stringValue(source);
  if (!source || !path) return;
  const alias = field(node, "name")?.text;
  const usual = /([^/]+?)(?:[./]v\d+)?$/.exec(path)?.[1]?.replace(/^go-|[-.]go$/, "");
  if (alias === ".") out.importAll(at(source, MODULE + path));
  else out.import(at(source, MODULE + path), alias ?? usual);
}

/** An embedded type is a base, and a field of its own name that holds none of the struct's uses. */
function refine(declared: Declaration): Declaration | undefined {
  // `var _ I = T{}` only asserts a type, and `_` elsewhere is no use of it.
  if (declared.kind === "variable" && declared.name.text === "_") return undefined;
  return declared.kind === "field" && !field(declared.node, "name")
    ? { ...declared, usesName: true }
    : declared;
}

export const go: Language = {
  name: "go",
  dialects: [{ grammar: "go", extensions: ["go"], query }],
  syntax: {
    forms,
    statement,
    shapes,
    hoists: false,
    bindsDefinitions: true,
    freeNames: "shared",
    isPublic: ({ name }) => /^\p{Lu}/u.test(name),
    refine,
  },
  rules,
  references,
  moduleWord: (path) => baseName(folderOf(path)),
  calledImplicitly: /^(String|Error|Unwrap|(Un)?[mM]arshal\w+|ServeHTTP|Len|Less|Swap)$/,
};
