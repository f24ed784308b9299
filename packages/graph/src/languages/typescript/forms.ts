import {
  at,
  type Expression,
  type Form,
  followedBy,
  memberOf,
  SELF,
} from "../../facts/expressions.js";
import { BASE, CALL, INSTANCE, MODULE } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import { firstArgumentOf, lazyComponent, moduleAt } from "./dynamic-imports.js";

/** Generic types with no members but those of their first argument. */
export const WRAPPERS = ["Readonly", "Partial", "Required", "NonNullable", "Omit", "Pick"];

const isJust = (expression: Expression | undefined, name: string) =>
  expression?.chain.length === 1 && expression.chain[0] === name;

const memberExpression: Form = (node, read) => {
  const object = read(node.firstChild);
  const property = field(node, "property");
  const name = property?.text;
  if (name === "prototype") return object;
  // `import("a")` reads as the module, and is a promise of it.
  if (node.firstChild?.firstChild?.type === "import" && /^(then|catch|finally)$/.test(name ?? ""))
    return undefined;
  // The module itself, in CommonJS.
  if (property && name === "exports" && isJust(object, "module")) return at(property, MODULE);
  return memberOf(isJust(object, "exports") ? at(node, MODULE) : object, property, name);
};

const callExpression: Form = (node, read) => {
  const callee = read(node.firstChild);
  const source = isJust(callee, "require") ? firstArgumentOf(node) : undefined;
  return moduleAt(source) ?? lazyComponent(node) ?? followedBy(callee, CALL);
};

const construction = form.construction("constructor");

/** In Svelte's `new App({ target, props })`, the argument is not the component's props. */
function mountsComponent(node: Node): boolean {
  if (!/^\{[^}]{0,400}\b(target|props)\b/.test(firstArgumentOf(node)?.text ?? "")) return false;
  let root = node;
  while (root.parent) root = root.parent;
  const start = `import ${field(node, "constructor")?.text} from `;
  return root.namedChildren.some(({ text }) => text.startsWith(start) && text.includes(".svelte"));
}

const element: Form = (node, read) => {
  const name = field(node, "name");
  // A lower-case name is an HTML tag.
  return /^[a-z][^.]*$/.test(name?.text ?? "") ? undefined : followedBy(read(name), CALL);
};

export const FORMS: Record<string, Form> = {
  identifier: form.plainName,
  shorthand_property_identifier: form.plainName,
  type_identifier: form.typeName,
  this: form.self,
  this_type: (node) => at(node, SELF),
  super: (node) => at(node, SELF, INSTANCE, BASE),
  member_expression: memberExpression,
  nested_identifier: form.member("object", "property"),
  nested_type_identifier: form.member("module", "name"),
  call_expression: callExpression,
  import: (node) => at(node, "require"),
  new_expression: (node, read) => (mountsComponent(node) ? undefined : construction(node, read)),
  decorator: form.decorator,
  jsx_opening_element: element,
  jsx_self_closing_element: element,
  as_expression(node, read) {
    const type = node.firstNamedChild?.nextNamedSibling;
    return followedBy(read(type), INSTANCE) ?? read(node.firstNamedChild);
  },
  await_expression: form.firstChild,
  // The grammar reads `!f<T>()` as a call of `!f`.
  unary_expression: (node, read) =>
    node.nextSibling?.type === "type_arguments" ? read(field(node, "argument")) : undefined,
  assignment_expression: form.inner("right"),
  instantiation_expression: form.firstChild,
  non_null_expression: form.firstChild,
  parenthesized_expression: form.firstChild,
  satisfies_expression: form.firstChild,
  type_annotation: form.firstChild,
  parenthesized_type: form.firstChild,
  array_type: form.listOf(form.firstChild),
  readonly_type: form.firstChild,
  subscript_expression: form.itemOf(form.firstChild),
  union_type: form.nullable,
  generic_type: form.generic(
    ["Promise", ...WRAPPERS],
    ["Array", "ReadonlyArray", "Set", "Iterable"],
  ),
};
