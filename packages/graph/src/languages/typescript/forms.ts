import {
  at,
  construction,
  type Expression,
  type Form,
  firstChild,
  followedBy,
  generic,
  inner,
  itemOf,
  listOf,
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
import { field } from "../../facts/node.js";

/** Generic types with no members but those of their first argument. */
export const WRAPPERS = ["Readonly", "Partial", "Required", "NonNullable", "Omit", "Pick"];

const isJust = (expression: Expression | undefined, name: string) =>
  expression?.chain.length === 1 && expression.chain[0] === name;

const memberExpression: Form = (node, read) => {
  const object = read(node.firstChild);
  const property = field(node, "property");
  const name = property?.text;
  if (name === "prototype") return object;
  // The module itself, in CommonJS.
  if (property && name === "exports" && isJust(object, "module")) return at(property, MODULE);
  return memberOf(isJust(object, "exports") ? at(node, MODULE) : object, property, name);
};

const callExpression: Form = (node, read) => {
  const callee = read(node.firstChild);
  const source = isJust(callee, "require") ? field(node, "arguments")?.firstNamedChild : undefined;
  const specifier = stringValue(source);
  return source && specifier ? at(source, MODULE + specifier) : followedBy(callee, CALL);
};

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
  member_expression: memberExpression,
  nested_identifier: member("object", "property"),
  nested_type_identifier: member("module", "name"),
  call_expression: callExpression,
  import: (node) => at(node, "require"),
  new_expression: construction("constructor"),
  decorator: (node, read) => followedBy(read(node.firstNamedChild), CALL),
  jsx_opening_element: element,
  jsx_self_closing_element: element,
  as_expression(node, read) {
    const type = node.firstNamedChild?.nextNamedSibling;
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
  array_type: listOf(firstChild),
  readonly_type: firstChild,
  subscript_expression: itemOf(firstChild),
  union_type: nullable,
  generic_type: generic(["Promise", ...WRAPPERS], ["Array", "ReadonlyArray", "Set", "Iterable"]),
};
