import type { Declared } from "../../facts/captures.js";
import {
  at,
  call,
  type Form,
  firstChild,
  followedBy,
  inner,
  itemOf,
  listOf,
  member,
  ofType,
  plainName,
  stringValue,
  typeName,
} from "../../facts/expressions.js";
import { CALL, INSTANCE, MODULE } from "../../facts/facts.js";
import type { Node } from "../../facts/node.js";
import { field } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language } from "../../resolve/language.js";
import { baseName, folderOf } from "../../resolve/paths.js";
import query from "./facts.scm";
import { rules } from "./imports.js";
import { references } from "./references.js";
import { shapes } from "./shapes.js";

const forms: Record<string, Form> = {
  identifier: plainName,
  package_identifier: typeName,
  type_identifier: typeName,
  selector_expression: member("operand", "field"),
  qualified_type: member("package", "name"),
  call_expression(node, read) {
    const callee = field(node, "function");
    if (callee?.text === "new")
      return followedBy(read(field(node, "arguments")?.firstNamedChild), INSTANCE);
    // `f[T](x)` reads as a call of an element.
    return callee?.type === "index_expression"
      ? followedBy(read(field(callee, "operand")), CALL)
      : call("function")(node, read);
  },
  type_conversion_expression: call("type"),
  composite_literal: ofType("type"),
  type_assertion_expression: ofType("type"),
  unary_expression: (node, read) =>
    /^[&*]/.test(node.text) ? read(field(node, "operand")) : undefined,
  parenthesized_expression: firstChild,
  slice_type: listOf(inner("element")),
  array_type: listOf(inner("element")),
  map_type: listOf(inner("value")),
  index_expression: itemOf(inner("operand")),
  pointer_type: firstChild,
  generic_type: inner("type"),
  // Of several results, the first is the value and the rest say how it went.
  parameter_list: firstChild,
  parameter_declaration: inner("type"),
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
function refine(declared: Declared): Declared | undefined {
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
