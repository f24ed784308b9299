import {
  asDeclared,
  at,
  DECLARED,
  type Expression,
  type Form,
  followedBy,
  memberOf,
  type Read,
  SELF,
} from "../../facts/expressions.js";
import { BASE, CALL, INSTANCE, LIST, MODULE, NEW } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { childOfType, field, type Node } from "../../facts/node.js";

const LISTS =
  /^((Mutable|Immutable)?(List|Set|Collection)|ArrayList|Iterable|Sequence|Array|Flow)$/;

export const unquoted = ({ text }: Node) => text.replace(/^["`]|["`]$/g, "");

export const namesIn = (node: Node | null | undefined) =>
  node?.namedChildren.filter(({ type }) => type === "identifier") ?? [];

/** The grammar reads `f(a) { … }` as a call of `f(a)`. This is the call with the parentheses. */
export function innerCallOf(call: Node): Node {
  const inner = call.firstNamedChild;
  const isSplit =
    inner?.type === "call_expression" &&
    !childOfType(call, "value_arguments") &&
    !childOfType(inner, "annotated_lambda");
  return isSplit ? inner : call;
}

function userType(node: Node, read: Read): Expression | undefined {
  const names = namesIn(node);
  const last = names.at(-1);
  if (!last) return undefined;
  const isBase = /^(delegation_specifier|constructor_invocation)$/.test(node.parent?.type ?? "");
  if (!isBase && LISTS.test(last.text) && node.lastNamedChild?.type === "type_arguments")
    return followedBy(read(node.lastNamedChild.firstNamedChild), LIST);
  const [head, ...rest] = names.map(unquoted);
  return at(last, DECLARED + head, ...rest);
}

/** With a label, or in a lambda, `this` may be any receiver around it. */
function isOwnThis(node: Node): boolean {
  let around = node.parent;
  while (around && around.type !== "lambda_literal" && !around.type.endsWith("class_body"))
    around = around.parent;
  return node.namedChildCount === 0 && around?.type !== "lambda_literal";
}

export const forms: Record<string, Form> = {
  identifier: (node) =>
    /^(null|true|false)$/.test(node.text) ? undefined : at(node, unquoted(node)),
  this_expression: (node, read) => (isOwnThis(node) ? form.self(node, read) : undefined),
  super_expression: (node) => at(node, SELF, INSTANCE, BASE),
  user_type: userType,
  nullable_type: form.lastChild,
  type_projection: form.lastChild,
  navigation_expression(node, read) {
    const name = node.lastNamedChild;
    if (name?.type !== "identifier" || name.text === "class") return undefined;
    // `this::a` is a reference to a property, and not its value.
    const isOfReference = childOfType(node.firstNamedChild, "::") !== undefined;
    return memberOf(isOfReference ? undefined : read(node.firstNamedChild), name, unquoted(name));
  },
  call_expression(node, read) {
    const callee = read(innerCallOf(node).firstNamedChild);
    return followedBy(callee, CALL);
  },
  infix_expression(node, read) {
    const left = node.firstNamedChild;
    return followedBy(memberOf(read(left), left?.nextNamedSibling ?? null), CALL);
  },
  // It has a place of its own, since its name is a use of the base as well.
  constructor_invocation(node, read) {
    const [type, list] = [read(node.firstNamedChild), node.lastNamedChild];
    const place = node.parent?.type === "delegation_specifier" ? list : undefined;
    return type && place ? at(place, ...type.chain, NEW) : followedBy(type, NEW);
  },
  constructor_delegation_call: (node) =>
    node.text.startsWith("this") ? at(node, SELF, NEW) : undefined,
  as_expression: (node, read) => followedBy(asDeclared(read(field(node, "right"))), INSTANCE),
  index_expression: form.itemOf(form.firstChild),
  // Besides `a!!`, the grammar reads `!a.b` as `(!a).b`.
  unary_expression: form.inner("argument"),
  parenthesized_expression: form.firstChild,
  // The name in `@file:JvmName` stands for the file's package.
  string_literal(node) {
    const annotation = node.parent?.parent?.parent?.parent;
    if (annotation?.type !== "file_annotation") return undefined;
    const names = namesIn(childOfType(annotation.parent, "package_header")?.firstNamedChild);
    return at(node, MODULE, ...names.map(unquoted));
  },
};
