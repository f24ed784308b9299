import {
  asDeclared,
  at,
  type Expression,
  type Form,
  followedBy,
  memberOf,
  type Read,
  SELF,
} from "../../facts/expressions.js";
import { BASE, CALL, INSTANCE, LIST, MODULE, NEW, UNKNOWN } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { childOfType, field, type Node } from "../../facts/node.js";

const AWAITED = ["Task", "ValueTask"];
/** Collections, and the builders whose lambdas take their type argument just as a collection's do. */
const LISTS =
  `List IList IReadOnlyList ICollection IReadOnlyCollection Collection ObservableCollection
  IEnumerable IAsyncEnumerable IOrderedEnumerable IQueryable DbSet HashSet ISet ImmutableArray
  ImmutableList Span ReadOnlySpan EntityTypeBuilder Mock`.split(/\s+/);

/** The methods of common libraries whose type argument tells their result. */
const GIVES_ITEM = /^(Get(Required)?(Keyed)?Service|Deserialize(Object)?|Map)$/;
const GIVES_LIST = /^(Set|Entity|OfType|Cast|GetServices)$/;

const genericType = form.generic(AWAITED, LISTS);

/** The name in `Name<T>`. */
const plain = (name: Node | null) => (name?.type === "generic_name" ? name.firstNamedChild : name);

export const typeArgumentOf = (name: Node | null | undefined) =>
  name?.type === "generic_name" ? (name.lastNamedChild?.firstNamedChild ?? undefined) : undefined;

export const basesOf = (type: Node | null | undefined): Node[] =>
  childOfType(type, "base_list")?.namedChildren.flatMap((base) =>
    base.type === "primary_constructor_base_type"
      ? (field(base, "type") ?? [])
      : /^(identifier|\w+_name)$/.test(base.type)
        ? base
        : [],
  ) ?? [];

/** `[Cached]` names the class `CachedAttribute`. */
function spellingOf(name: Node): string {
  const whole =
    name.parent?.type === "qualified_name" && name.field === "name" ? name.parent : name;
  const isShort = whole.parent?.type === "attribute" && !name.text.endsWith("Attribute");
  return isShort ? `${name.text}Attribute` : name.text.replace(/^@/, "");
}

/** What a name belongs to where it is a key: of an initializer, a `with` or a pattern. */
function holderOfKey(name: Node, read: Read): Expression | undefined {
  const { parent, nextSibling } = name;
  const outer = parent?.parent;
  let holder: Expression | undefined;
  if (parent?.type === "with_initializer" && nextSibling) holder = read(outer?.firstNamedChild);
  else if (parent?.type === "subpattern" && outer?.parent)
    holder = followedBy(asDeclared(read(field(outer.parent, "type"))), INSTANCE);
  else if (name.field === "left" && outer?.type === "initializer_expression") {
    const made = outer.parent;
    holder = read(made?.type === "assignment_expression" ? field(made, "left") : made);
  } else return undefined;
  return holder ?? at(name, UNKNOWN);
}

const dotted =
  (scope: string): Form =>
  (node, read) => {
    const name = plain(field(node, "name"));
    return name ? memberOf(read(field(node, scope)), name, spellingOf(name)) : undefined;
  };

/** A call of a constructor that does not name it. */
const constructorCall = (call: Node, type: Expression | undefined) =>
  type && at(call, ...(asDeclared(type) ?? type).chain, NEW);

export const forms: Record<string, Form> = {
  identifier(node, read) {
    const holder = holderOfKey(node, read);
    return holder ? memberOf(holder, node) : at(node, spellingOf(node));
  },
  predefined_type: (node) => (node.text === "void" ? undefined : at(node, node.text)),
  this: form.self,
  base: (node) => at(node, SELF, INSTANCE, BASE),
  generic_name: (node, read) =>
    node.parent?.type === "base_list" ? form.firstChild(node, read) : genericType(node, read),
  qualified_name: dotted("qualifier"),
  alias_qualified_name: (node) => memberOf(at(node, MODULE), plain(field(node, "name"))),
  member_access_expression: dotted("expression"),
  conditional_access_expression(node, read) {
    const binding = childOfType(node, "member_binding_expression");
    return binding && memberOf(read(field(node, "condition")), plain(field(binding, "name")));
  },
  invocation_expression: (node, read) => followedBy(read(plain(field(node, "function"))), CALL),
  object_creation_expression(node, read) {
    const type = asDeclared(read(field(node, "type")));
    return followedBy(type, type?.chain.at(-1) === LIST ? INSTANCE : NEW);
  },
  implicit_object_creation_expression(node, read) {
    const { parent } = node;
    const declaration = parent?.type === "variable_declarator" ? parent.parent : parent;
    const isTyped = /^(variable|property)_declaration$/.test(declaration?.type ?? "");
    const type = declaration && isTyped ? read(field(declaration, "type")) : undefined;
    return type?.chain.at(-1) === LIST ? undefined : constructorCall(node, type);
  },
  constructor_initializer: (node, read) =>
    childOfType(node, "this")
      ? at(node, SELF, NEW)
      : constructorCall(node, read(basesOf(node.parent?.parent?.parent)[0])),
  argument_list: (node, read) => constructorCall(node, read(node.previousNamedSibling)),
  element_access_expression(node, read) {
    const list = form.inner("expression");
    const isRange = childOfType(field(node, "subscript")?.firstNamedChild, "range_expression");
    return (isRange ? list : form.itemOf(list))(node, read);
  },
  cast_expression: form.ofType("type"),
  as_expression: form.ofType("right"),
  array_type: form.listOf(form.inner("type")),
  nullable_type: form.inner("type"),
  ref_type: form.inner("type"),
  await_expression: form.lastChild,
  with_expression: form.firstChild,
  postfix_unary_expression: form.firstChild,
  parenthesized_expression: form.firstChild,
};

/** The type that a call such as `GetService<Cart>()` gives, where no definition in the project tells. */
export function resultType(call: Node | undefined, read: Read): Expression | undefined {
  const callee = call?.type === "invocation_expression" ? field(call, "function") : null;
  const name = callee?.type === "member_access_expression" ? field(callee, "name") : callee;
  const type = name?.lastNamedChild?.namedChildCount === 1 ? read(typeArgumentOf(name)) : undefined;
  const method = name?.firstNamedChild?.text ?? "";
  if (GIVES_LIST.test(method)) return followedBy(type, LIST);
  return GIVES_ITEM.test(method) ? type : undefined;
}
