import { type Contracts, type Role, typeText } from "../../facts/contracts.js";
import type { Read } from "../../facts/expressions.js";
import { field, type Node } from "../../facts/node.js";
import { type AnonymousType, itemsOf } from "../../facts/shapes.js";

const NUMBERS = "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float32 float64";

/** The type of each result, once for each name that shares it. */
function resultsOf(type: Node | null | undefined): Node[] {
  if (type?.type !== "parameter_list") return type ? [type] : [];
  return (itemsOf(type) ?? []).flatMap((item) => {
    const names = item.childrenForFieldName("name").filter(({ isNamed }) => isNamed);
    return (names.length > 0 ? names : [item]).map(() => field(item, "type") ?? item);
  });
}

function resultsAround(node: Node | null): Node[] {
  if (!node) return [];
  return /^(func_literal|(function|method)_declaration)$/.test(node.type)
    ? resultsOf(field(node, "result"))
    : resultsAround(node.parent);
}

/** A call that stands alone in a list has to give as many values as the statement takes. */
function inList(list: Node): Role | undefined {
  const statement = list.parent;
  if (!statement || list.field === "left") return undefined;
  if (itemsOf(list)?.length !== 1) return { as: "operand" };
  if (statement.type === "return_statement")
    return { as: "unpacked", count: resultsAround(statement).length };
  const targets =
    itemsOf(field(statement, "left")) ??
    statement.childrenForFieldName("name").filter(({ isNamed }) => isNamed);
  return targets.length > 0 ? { as: "unpacked", count: targets.length } : undefined;
}

/** The `T` of `T{}`, `&T{}`, `new(T)` and `(*T)(nil)`. */
function typeOfValue(value: Node | null | undefined): Node | null | undefined {
  switch (value?.type) {
    case "composite_literal":
    case "type_conversion_expression":
      return field(value, "type");
    case "unary_expression":
      return typeOfValue(field(value, "operand"));
    case "call_expression":
      return value.firstChild?.text === "new"
        ? field(value, "arguments")?.firstNamedChild
        : value.text.endsWith(")(nil)")
          ? value.firstChild
          : undefined;
    default:
      return undefined;
  }
}

/** `var _ I = (*T)(nil)`, and `return &T{}` from a function that gives an `I`. */
export function assertions(root: Node, read: Read): AnonymousType[] {
  return root.descendantsOfType(["var_spec", "return_statement"]).flatMap((node) => {
    const isReturn = node.type === "return_statement";
    const own = typeOfValue(
      (isReturn ? node.firstNamedChild : field(node, "value"))?.firstNamedChild,
    );
    const wanted = own && (isReturn ? resultsAround(node)[0] : field(node, "type"));
    if (!wanted || !/^(type_identifier|qualified_type)$/.test(wanted.type)) return [];
    const isOther = wanted.text !== own.text && !/^(error|any)$/.test(wanted.text);
    return isOther ? { node, bases: [read(own), read(wanted)], isAssertion: true } : [];
  });
}

export const contracts: Contracts = {
  modifiers: ({ type }) => ({ isAbstract: type === "method_elem" }),
  superclasses: (definition) =>
    itemsOf(field(definition, "type")?.lastNamedChild)?.flatMap((each) =>
      each.type === "field_declaration" && !field(each, "name") ? (field(each, "type") ?? []) : [],
    ) ?? [],
  result({ type }) {
    const results = resultsOf(type);
    return { count: results.length, type: results.map(typeText).join(", ") || undefined };
  },
  roles: {
    parenthesized_expression: "same",
    expression_statement: { as: "dropped" },
    expression_list: inList,
    "selector_expression.operand": (access) => ({
      as: "member",
      name: field(access, "field")?.text ?? "",
    }),
    // A lone argument may give several values.
    argument_list: (list) => (itemsOf(list)?.length === 1 ? undefined : { as: "operand" }),
    "range_clause.right": { as: "iterated" },
    "if_statement.condition": { as: "condition" },
    binary_expression: { as: "operand" },
    unary_expression: { as: "operand" },
    index_expression: { as: "operand" },
    literal_element: { as: "operand" },
  },
  literalSorts: {
    interpreted_string_literal: "text",
    raw_string_literal: "text",
    int_literal: "number",
    float_literal: "number",
    true: "boolean",
    false: "boolean",
    func_literal: "function",
  },
  typeSorts: [
    [/^string$/, "text"],
    [/^bool$/, "boolean"],
    [/^\[\]/, "list"],
    [/^map\[/, "object"],
    [/^func\(/, "function"],
    ...NUMBERS.split(" ").map((name): [RegExp, string, string] => [
      new RegExp(`^${name}$`),
      name,
      "number",
    ]),
  ],
  typing: "nominal",
  hasBuiltInMember: () => false,
  converts: ({ heading }) => !/\bstruct\b/.test(heading),
  beforeBase: /(\bvar \w+|\b_|\)|\breturn|=)\s+[(&*]*(new\()?[\w.]*$|\n\s+[\w.]*$/,
  hasSeveralResults: true,
  iterates: /^(?!.*\bstruct\b)/,
  overriding: "same",
};
