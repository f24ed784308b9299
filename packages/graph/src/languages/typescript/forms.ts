import type { Node } from "web-tree-sitter";
import {
  at,
  construction,
  type Form,
  field,
  firstChild,
  followedBy,
  generic,
  inner,
  member,
  memberOf,
  nullable,
  plainName,
  SELF,
  self,
  stringValue,
  typeName,
} from "../../facts/expressions.js";
import { BASE, CALL, INSTANCE, MODULE } from "../../facts/facts.js";

/** The module that `require("x")` or `import("x")` names. */
function requiredModule(call: Node, callee: Node) {
  const isImport =
    callee.type === "import" || (callee.type === "identifier" && callee.text === "require");
  const source = isImport ? field(call, "arguments")?.firstNamedChild : undefined;
  const specifier = stringValue(source);
  return source && specifier ? at(source, MODULE + specifier) : undefined;
}

const element: Form = (node, read) => {
  const name = field(node, "name");
  // A lower-case name is an HTML tag.
  return /^[a-z][^.]*$/.test(name?.text ?? "") ? undefined : followedBy(read(name), CALL);
};

export const FORMS: Record<string, Form> = {
  identifier: plainName,
  shorthand_property_identifier: plainName,
  type_identifier: typeName,
  this: self,
  this_type: (node) => at(node, SELF),
  super: (node) => at(node, SELF, INSTANCE, BASE),
  member_expression(node, read) {
    const [object, property] = [read(field(node, "object")), field(node, "property")];
    const name = property?.text;
    if (name === "prototype") return object;
    // The module itself, in CommonJS.
    if (property && name === "exports" && String(object?.chain) === "module")
      return at(property, MODULE);
    return memberOf(
      String(object?.chain) === "exports" ? at(node, MODULE) : object,
      property,
      name,
    );
  },
  nested_identifier: member("object", "property"),
  nested_type_identifier: member("module", "name"),
  call_expression(node, read) {
    const callee = field(node, "function");
    return callee ? (requiredModule(node, callee) ?? followedBy(read(callee), CALL)) : undefined;
  },
  new_expression: construction("constructor"),
  decorator: (node, read) => followedBy(read(node.firstNamedChild), CALL),
  jsx_opening_element: element,
  jsx_self_closing_element: element,
  as_expression(node, read) {
    const type = node.namedChild(1);
    return followedBy(read(type), INSTANCE) ?? read(node.firstNamedChild);
  },
  await_expression: firstChild,
  // The grammar reads `!f<T>()` as a call of `!f`.
  unary_expression: (node, read) =>
    node.nextSibling?.type === "type_arguments" ? read(field(node, "argument")) : undefined,
  assignment_expression: inner("right"),
  instantiation_expression: firstChild,
  non_null_expression: firstChild,
  parenthesized_expression: firstChild,
  satisfies_expression: firstChild,
  type_annotation: firstChild,
  parenthesized_type: firstChild,
  union_type: nullable,
  generic_type: generic([
    "Promise",
    "Readonly",
    "Partial",
    "Required",
    "NonNullable",
    "Omit",
    "Pick",
  ]),
};
