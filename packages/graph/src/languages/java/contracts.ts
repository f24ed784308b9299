import { type Contracts, typeText } from "../../facts/contracts.js";
import { field, type Node } from "../../facts/node.js";

const modifiersOf = ({ firstNamedChild: first }: Node) =>
  first?.type === "modifiers" ? first.children.map(({ text }) => text) : [];

/** Each constant of such an enum is a class of its own. */
const hasConstantBodies = (definition: Node) =>
  definition.type === "enum_declaration" &&
  field(definition, "body")?.namedChildren.some((each) => field(each, "body"));

const OF_WRAPPERS =
  /^(equals|hashCode|toString|compareTo|getClass|get(First|Last)?|set|add\w*|remove\w*|clear|size|length|contains\w*|is(Empty|Present|Blank)|if\w+|or\w*|map|flatMap|filter|stream|forEach|iterator|sort|to[A-Z]\w*|\w+Value|replace\w*|split|trim|matches|\w*[iI]ndexOf|sub\w+|\w+With)$/;

export const contracts: Contracts = {
  modifiers(definition) {
    const written = modifiersOf(definition);
    const hasNoBody = definition.type === "method_declaration" && !field(definition, "body");
    return {
      isAbstract:
        written.includes("abstract") ||
        (hasNoBody && !written.includes("native")) ||
        hasConstantBodies(definition),
      isOverride: written.includes("@Override"),
    };
  },
  superclasses(definition) {
    const base =
      definition.type === "object_creation_expression"
        ? field(definition, "type")
        : field(definition, "superclass")?.lastNamedChild;
    return base ? [base] : [];
  },
  result: ({ type }) => type && { count: Number(type.type !== "void_type") },
  roles: {
    parenthesized_expression: "same",
    expression_statement: { as: "dropped" },
    "method_invocation.object": (call) => ({ as: "member", name: field(call, "name")?.text ?? "" }),
    "field_access.object": (access) => ({ as: "member", name: field(access, "field")?.text ?? "" }),
    "variable_declarator.value": ({ parent }) => ({
      as: "assigned",
      type: typeText(parent && field(parent, "type")),
    }),
    "assignment_expression.left": "replaced",
    "assignment_expression.right": { as: "assigned" },
    "enhanced_for_statement.value": { as: "iterated" },
    "if_statement.condition": { as: "condition" },
    "while_statement.condition": { as: "condition" },
    "ternary_expression.condition": { as: "condition" },
    binary_expression: { as: "operand" },
    unary_expression: { as: "operand" },
    argument_list: { as: "operand" },
    return_statement: { as: "operand" },
  },
  literalSorts: {
    string_literal: "text",
    decimal_integer_literal: "number",
    decimal_floating_point_literal: "number",
    true: "boolean",
    false: "boolean",
  },
  typeSorts: [
    [/^String$/, "text"],
    [
      /^(int|long|short|byte|float|double|char|Integer|Long|Short|Byte|Float|Double|Character)$/,
      "number",
    ],
    [/^[bB]oolean$/, "boolean"],
    [/^(List|ArrayList|Set|HashSet|Collection)<.*>$/, "list"],
    [/^Optional<.*>$/, "optional"],
  ],
  typing: "nominal",
  finalTypes:
    /^(String|Integer|Long|Double|Boolean|int|long|double|boolean|UUID|Instant|Duration|Period|(Local|Zoned|Offset)(Date|Time|DateTime)|URI|URL|Locale|Pattern|Optional<.*>)$/,
  hasBuiltInMember: (_sort, name) => OF_WRAPPERS.test(name),
  beforeBase: /\b(extends|implements)\b[^{};]*$|\bnew\s+[\w.]*$/,
  iterates: /\bIterable\b/,
  overriding: "same",
};
