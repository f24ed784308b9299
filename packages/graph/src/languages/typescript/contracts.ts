import {
  type Contracts,
  commonResult,
  type Result,
  type Role,
  typeText,
  type WrittenFunction,
} from "../../facts/contracts.js";
import { field, type Node } from "../../facts/node.js";
import { itemsOf } from "../../facts/shapes.js";
import { functionAround, LOOSENING, literals } from "./contextual-types.js";

const LITERAL_SORTS: Record<string, string> = {
  string: "text",
  template_string: "text",
  number: "number",
  true: "boolean",
  false: "boolean",
  array: "list",
  object: "object",
  arrow_function: "function",
  function_expression: "function",
};

const PROTOTYPES: Record<string, object> = {
  text: String.prototype,
  number: Number.prototype,
  boolean: Boolean.prototype,
  list: Array.prototype,
};

function has(node: Node, type: string): boolean {
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (child.type === type) return true;
  return false;
}

export const isRequiredMember = (member: Node) =>
  member.type.endsWith("_signature") &&
  /^(object_type|interface_body)$/.test(member.parent?.type ?? "") &&
  !has(member, "?");

const promised = (type: Node | null | undefined) =>
  type?.type === "generic_type" && type.firstChild?.text === "Promise"
    ? type.lastChild?.firstNamedChild
    : undefined;

function modifiers(definition: Node, value: Node | undefined) {
  const code = value ?? definition;
  const isRequired = isRequiredMember(definition);
  return {
    isAsync:
      (has(code, "async") && !has(code, "*")) ||
      promised(field(code, "return_type")?.firstNamedChild),
    isAbstract:
      isRequired ||
      (has(definition, "abstract") && !has(definition, "?")) ||
      (definition.type === "class_declaration" &&
        definition.parent?.type === "ambient_declaration"),
    isOverride: has(definition, "override_modifier"),
    isRequired,
  };
}

/** The expression inside parentheses, and under `as const`. */
export function bare(node: Node): Node {
  const isWrapped =
    node.type === "parenthesized_expression" ||
    (node.type === "as_expression" && node.lastChild?.type === "const");
  return isWrapped && node.firstNamedChild ? bare(node.firstNamedChild) : node;
}

export const isNullish = ({ type }: Node) => type === "null" || type === "undefined";

function resultOfList(list: Node): Result {
  const items = itemsOf(list) ?? [];
  const isOpen = items.some(
    ({ type, text }) => type.includes("optional") || text.startsWith("..."),
  );
  return { sort: "list", count: items.length > 1 && !isOpen ? items.length : undefined };
}

function resultOfValue(written: Node): Result | undefined {
  const node = bare(written);
  const sort = LITERAL_SORTS[node.type];
  return node.type === "array" ? resultOfList(node) : sort ? { sort } : undefined;
}

function result({ node, value, type, returned }: WrittenFunction): Result | undefined {
  const code = value ?? node;
  const written = promised(type?.firstNamedChild) ?? type?.firstNamedChild;
  if (written?.type === "tuple_type") return resultOfList(written);
  if (written) return written.text === "void" ? { count: 0 } : { type: typeText(written) };
  const body = field(code, "body");
  if (!body || has(code, "*")) return undefined;
  if (body.type !== "statement_block") return commonResult([resultOfValue(body)]);
  if (returned.length > 0)
    return commonResult(returned.filter((each) => !isNullish(each)).map(resultOfValue));
  // A stub stands for the methods that override it.
  const last = itemsOf(body)?.at(-1);
  const mayBeConstructor = /^[A-Z]/.test(field(node, "name")?.text ?? "");
  return last && last.type !== "throw_statement" && !mayBeConstructor ? { count: 0 } : undefined;
}

function taken(pattern: Node | null, type?: Node | null): Role | Role[] {
  const items = itemsOf(pattern) ?? [];
  if (pattern?.type === "object_pattern")
    return items.flatMap((item): Role | [] => {
      const key = item.type === "pair_pattern" ? field(item, "key") : item;
      return key?.type.includes("property_identifier") ? { as: "member", name: key.text } : [];
    });
  if (pattern?.type !== "array_pattern") return { as: "assigned", type: typeText(type) };
  // A hole takes a place, and a name with a default needs none.
  const last = items.findLast(({ type }) => !/^(rest|assignment)_pattern$/.test(type));
  const before = pattern.children.filter((each) => last && each.endIndex <= last.startIndex);
  return { as: "unpacked", count: before.filter(({ type }) => type === ",").length + 1 };
}

/** An async function awaits what it returns. */
function returnedFrom(statement: Node): Role | undefined {
  const code = functionAround(statement);
  const type = code && !has(code, "async") ? typeText(field(code, "return_type")) : undefined;
  return type && !/\b(void|undefined)\b/.test(type) ? { as: "assigned", type } : undefined;
}

function operand(expression: Node, value: Node) {
  const operator = field(expression, "operator")?.type ?? "";
  if (/^(&&|\|\||\?\?)$/.test(operator))
    return value.field === "right" ? "same" : ({ as: "condition" } as const);
  if (operator === "!") return { as: "condition" } as const;
  const isTest =
    /^(void|typeof|instanceof|in)$/.test(operator) || expression.namedChildren.some(isNullish);
  return isTest ? undefined : ({ as: "operand" } as const);
}

export const contracts: Contracts = {
  modifiers,
  superclasses: (definition) =>
    definition.children
      .find(({ type }) => type === "class_heritage")
      ?.firstNamedChild?.childrenForFieldName("value") ?? [],
  result,
  roles: {
    await_expression: "awaited",
    parenthesized_expression: "same",
    non_null_expression: "same",
    ternary_expression: "same",
    expression_statement: { as: "dropped" },
    "member_expression.object": (access) => ({
      as: "member",
      name: field(access, "property")?.text ?? "",
    }),
    "subscript_expression.object": (access) =>
      field(access, "index")?.type === "number" ? { as: "operand" } : undefined,
    "variable_declarator.value": (declarator) =>
      taken(field(declarator, "name"), field(declarator, "type")),
    "assignment_expression.right": (assignment) => taken(field(assignment, "left")),
    return_statement: returnedFrom,
    "assignment_expression.left": "replaced",
    "augmented_assignment_expression.left": "replaced",
    "for_in_statement.right": (loop) => (has(loop, "await") ? undefined : { as: "iterated" }),
    spread_element: ({ parent }) => ({ as: parent?.type === "object" ? "operand" : "iterated" }),
    "if_statement.condition": { as: "condition" },
    "while_statement.condition": { as: "condition" },
    "ternary_expression.condition": { as: "condition" },
    "switch_statement.value": { as: "operand" },
    template_substitution: ({ parent }) =>
      parent?.field === "arguments" ? undefined : { as: "operand" },
    binary_expression: operand,
    unary_expression: operand,
  },
  literalSorts: LITERAL_SORTS,
  literals,
  typeSorts: [
    [/^(string|"[^"]*"|'[^']*')$/, "text"],
    [/^(number|-?[\d.]+)$/, "number"],
    [/^(boolean|true|false)$/, "boolean"],
    [/^\((?!\().*\) =>/, "function"],
    [/^(readonly )?(([\w.]+(<.*>)?|\{.*\}|\(.*\))\[\]|\[.*\]|(Readonly)?Array<.*>)$/, "list"],
    // Text and lists have a length and indexes too.
    [/^\{(?! ?\}|.*(\blength\b|\]:))[^&]*[}…]$/, "object", "function"],
  ],
  typing: "structural",
  hasBuiltInMember: (sort, name) => !PROTOTYPES[sort] || name in PROTOTYPES[sort],
  converts: ({ heading }) => /^[^{]*\b(string|number|\w*Array\w*|Iterable)\b/i.test(heading),
  returnsPending: /(\breturn|=>)\s+(new Promise\b|Promise\.|fetch\(|import\(|[^;]{1,300}?\.then\()/,
  promiseMembers: /^(then|catch|finally)$/,
  iterates: /\bSymbol\.(asyncI|i)terator\b/,
  unpacksFewer: true,
  beforeBase: /\b(extends|implements)\b[^{};]*$/,
  overriding: "fewer",
  loosening: LOOSENING,
};
