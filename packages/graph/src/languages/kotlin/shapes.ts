import { typeText } from "../../facts/contracts.js";
import { childOfType, type Node } from "../../facts/node.js";
import { callShape, itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";
import { contracts } from "./contracts.js";
import { innerCallOf, unquoted } from "./forms.js";

function parameterOf(node: Node): Parameter {
  // A constructor's parameter holds its modifiers and default, and a function's stands between them.
  const isInside = node.type === "class_parameter";
  const modifiers = isInside ? node.firstNamedChild : node.previousNamedSibling;
  const name = childOfType(node, "identifier");
  const isRest = modifiers?.type.endsWith("modifiers") && /\bvararg\b/.test(modifiers.text);
  return {
    name: name ? unquoted(name) : "",
    kind: isRest ? "rest" : "plain",
    isOptional: isInside ? Boolean(childOfType(node, "=")) : node.nextSibling?.type === "=",
    type: typeText(name?.nextNamedSibling),
  };
}

const keywordOf = (argument: Node) =>
  childOfType(argument, "=") && argument.firstNamedChild ? unquoted(argument.firstNamedChild) : [];

const basesOf = (definition: Node) =>
  childOfType(definition, "delegation_specifiers")?.namedChildren.flatMap(
    (each) => childOfType(each, "user_type") ?? childOfType(each.lastNamedChild, "user_type") ?? [],
  ) ?? [];

export const shapes: Shapes = {
  contracts,
  parameters(definition) {
    const written =
      childOfType(definition, "function_value_parameters") ??
      childOfType(definition, "class_parameters");
    const list = written?.namedChildren
      .filter(({ type }) => type === "parameter" || type === "class_parameter")
      .map(parameterOf);
    // Those after a `vararg` can only be named, and so can the `vararg` itself.
    const rest = list?.findIndex(({ kind }) => kind === "rest") ?? -1;
    for (const each of rest < 0 ? [] : (list?.slice(rest + 1) ?? [])) each.only = "name";
    return list && { list };
  },
  call(node) {
    if (node.type === "infix_expression") return undefined;
    const items = itemsOf(childOfType(innerCallOf(node), "value_arguments")) ?? [];
    const keywords = items.flatMap(keywordOf);
    // A named argument may stand in its own position, before unnamed ones.
    const unnamed = items.slice(0, items.length - keywords.length);
    if (unnamed.some((item) => childOfType(item, "="))) return undefined;
    if (items.some((item) => childOfType(item, "spread_expression"))) return undefined;
    const hasTrailing = childOfType(node, "annotated_lambda") ? (true as const) : undefined;
    return { ...callShape(node, items, keywords), hasTrailing };
  },
  heritage: (definition, read) => basesOf(definition).map((base) => ({ type: read(base) })),
};
