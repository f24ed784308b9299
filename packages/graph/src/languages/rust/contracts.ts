import { type Contracts, type Role, typeText } from "../../facts/contracts.js";
import { asDeclared, type Expression, followedBy, type Read } from "../../facts/expressions.js";
import { INSTANCE } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";
import { itemsOf } from "../../facts/shapes.js";

const NUMBERS = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64";

export function attributesOf(item: Node): string[] {
  const found: string[] = [];
  let above = item.previousNamedSibling;
  for (; above && /^attribute_item$|comment$/.test(above.type); above = above.previousNamedSibling)
    if (above.type === "attribute_item") found.push(above.text);
  return found;
}

function modifiers(item: Node) {
  const isConditional = attributesOf(item).some((each) => each.startsWith("#[cfg("));
  const block = item.parent?.parent;
  // A macro, in a block or on it, may write the missing methods.
  const mayHaveMore =
    item.type === "impl_item" &&
    (field(item, "body")?.children.some(({ type }) => type.includes("macro")) ||
      attributesOf(item).some((each) => !/^#\[(cfg|allow|(\w+::)?async_trait)\b/.test(each)));
  return {
    isAsync: item.children.some(
      ({ type, text }) => type === "function_modifiers" && text.includes("async"),
    ),
    isAbstract: mayHaveMore || (item.type === "function_signature_item" && !isConditional),
    isOverride: item.type === "function_item" && block && field(block, "trait") && !isConditional,
    isRequired: item.type === "field_declaration" && !isConditional,
  };
}

/** Struct literals and patterns, with the names of the fields that they list. */
function structs(root: Node, read: Read) {
  return root.descendantsOfType(["struct_expression", "struct_pattern"]).flatMap((node) => {
    const type = asDeclared(read(field(node, "name") ?? field(node, "type")));
    const expected = followedBy(type, INSTANCE);
    const items = itemsOf(field(node, "body")) ?? itemsOf(node)?.slice(1) ?? [];
    const names = items.map((item) =>
      item.type === "shorthand_field_initializer"
        ? item.lastNamedChild
        : (field(item, "field") ?? field(item, "name")),
    );
    return expected ? { node, expected, names } : [];
  });
}

export const keys = (root: Node, read: Read): Expression[] =>
  structs(root, read).flatMap(({ expected, names }) =>
    names.flatMap((name) =>
      name ? { ...expected, chain: [...expected.chain, name.text], row: name.row } : [],
    ),
  );

function bound(declaration: Node): Role {
  const pattern = field(declaration, "pattern");
  if (pattern?.type !== "tuple_pattern")
    return { as: "assigned", type: typeText(field(declaration, "type")) };
  const items = pattern.children.filter(({ type }) => !/^[(,)]$|comment$/.test(type));
  const count = items.filter(({ text }) => text !== "..").length;
  return { as: "unpacked", count, hasRest: count < items.length || undefined };
}

export const contracts: Contracts = {
  modifiers,
  result({ type }) {
    if (!type || type.type === "unit_type") return { count: 0 };
    return type.type === "tuple_type" ? { count: itemsOf(type)?.length } : undefined;
  },
  roles: {
    await_expression: "awaited",
    parenthesized_expression: "same",
    expression_statement: { as: "dropped" },
    try_expression: { as: "operand" },
    "field_expression.value": (access) => ({
      as: "member",
      name: field(access, "field")?.text ?? "",
    }),
    "let_declaration.value": bound,
    "for_expression.value": { as: "iterated" },
    "if_expression.condition": { as: "condition" },
    "while_expression.condition": { as: "condition" },
    "let_condition.value": { as: "operand" },
    "match_expression.value": { as: "operand" },
    binary_expression: { as: "operand" },
    unary_expression: { as: "operand" },
  },
  literalSorts: {
    string_literal: "text",
    integer_literal: "number",
    float_literal: "number",
    boolean_literal: "boolean",
  },
  literals: (root, read) =>
    structs(root, read).flatMap(({ node, expected, names }) =>
      // `..` stands for the rest.
      names.every((name) => name !== null)
        ? { node, expected, keys: names.map(({ text }) => text) }
        : [],
    ),
  typeSorts: [
    [/^&('\w+ )?(str|String|\[u8\])$/, "text"],
    [/^String$/, "String"],
    [/^bool$/, "boolean"],
    [/^Option<.*>$/, "Option"],
    ...NUMBERS.split(" ").map((name): [RegExp, string, string] => [
      new RegExp(`^${name}$`),
      name,
      "number",
    ]),
  ],
  typing: "nominal",
  converts: ({ heading, text }) => /\btrait\b/.test(heading) || /\bDeref\b/.test(text),
  isLazy: true,
  awaitsOnlyPending: true,
  promiseMembers: /^(boxed\w*|fuse|shared|then|instrument|into_future|now_or_never)$/,
  beforeBase: /\bimpl\b[^{};]*$/,
  overriding: "same",
};
