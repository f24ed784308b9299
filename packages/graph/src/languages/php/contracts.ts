import {
  type Contracts,
  commonResult,
  type Result,
  type Role,
  type WrittenFunction,
} from "../../facts/contracts.js";
import { stringValue } from "../../facts/expressions.js";
import { field, type Node } from "../../facts/node.js";
import { itemsOf } from "../../facts/shapes.js";

const childOf = ({ children }: Node, wanted: string) =>
  children.find(({ type }) => type === wanted);

function resultOfValue(node: Node): Result | undefined {
  if (node.type !== "array_creation_expression") return undefined;
  const items = itemsOf(node) ?? [];
  const keys = items.map((item) =>
    childOf(item, "=>") ? stringValue(item.firstChild) : undefined,
  );
  if (items.length > 0 && keys.every((key) => key !== undefined)) return { sort: "list", keys };
  const isTuple = items.every((item) => !childOf(item, "=>") && !item.text.startsWith("..."));
  return { sort: "list", count: isTuple && items.length > 1 ? items.length : undefined };
}

function result({ node, type, returned }: WrittenFunction): Result | undefined {
  if (type?.text === "void") return { count: 0 };
  const body = field(node, "body");
  if (!body || /\byield\b/.test(body.text)) return undefined;
  if (type || returned.length > 0)
    return commonResult(returned.filter((each) => each.type !== "null").map(resultOfValue));
  // A stub stands for the methods that override it.
  return /^throw\b/.test(itemsOf(body)?.at(-1)?.text ?? "throw") ? undefined : { count: 0 };
}

function assigned(assignment: Node): Role | undefined {
  const target = field(assignment, "left");
  if (target?.type !== "list_literal") return { as: "assigned" };
  return childOf(target, "=>") ? undefined : { as: "unpacked", count: target.namedChildCount };
}

/** `isset($a['b'])` and `$a['b'] ?? …` expect a key to be missing, and `$a['b'] = …` makes it. */
function subscripted(subscript: Node, value: Node): Role | undefined {
  const name = value === subscript.firstChild && stringValue(subscript.lastNamedChild);
  const isRead =
    subscript.field !== "left" &&
    !/^(argument|unset_statement)$/.test(subscript.parent?.type ?? "");
  return name && isRead ? { as: "key", name } : undefined;
}

const member = (access: Node): Role => ({ as: "member", name: field(access, "name")?.text ?? "" });

export const contracts: Contracts = {
  modifiers: (definition) => ({
    isAbstract:
      childOf(definition, "abstract_modifier") ||
      (definition.type === "method_declaration" && !field(definition, "body")),
    isOverride: /\bOverride\b/.test(field(definition, "attributes")?.text ?? ""),
  }),
  superclasses: (definition) =>
    definition.type === "interface_declaration"
      ? []
      : [childOf(definition, "base_clause"), ...(field(definition, "body")?.children ?? [])]
          .filter((each) => /^(base_clause|use_declaration)$/.test(each?.type ?? ""))
          .flatMap((clause) => itemsOf(clause)?.filter(({ type }) => type.endsWith("name")) ?? []),
  result,
  roles: {
    parenthesized_expression: "same",
    expression_statement: { as: "dropped" },
    "member_access_expression.object": member,
    "member_call_expression.object": member,
    subscript_expression: subscripted,
    "assignment_expression.left": { as: "dropped" },
    "assignment_expression.right": assigned,
    foreach_statement: (loop, value) =>
      value === loop.firstNamedChild ? { as: "iterated" } : undefined,
    "if_statement.condition": { as: "condition" },
    unary_op_expression: { as: "operand" },
  },
  variableNode: "variable_name",
  literalSorts: {
    string: "text",
    encapsed_string: "text",
    integer: "number",
    float: "number",
    boolean: "boolean",
    array_creation_expression: "list",
  },
  // Without strict types, one scalar is turned into another.
  typeSorts: [
    [/^string$/, "text", "number", "boolean"],
    [/^(int|float)$/, "number", "text", "boolean"],
    [/^(bool|true|false)$/, "boolean", "text", "number"],
    [/^array$/, "list"],
  ],
  optionalType: /^\?(.*)$/,
  typing: "nominal",
  hasBuiltInMember: () => false,
  converts: ({ body }) => /__toString|\bStringable\b/.test(body),
  unpacksFewer: true,
  beforeBase: /\b(extends|implements)\b[^{};]*$|\n\s+use [^;]*$/,
  overriding: "more",
};
