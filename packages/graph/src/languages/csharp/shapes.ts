import { typeText } from "../../facts/contracts.js";
import { childOfType, field, type Node } from "../../facts/node.js";
import { callShape, itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";
import { contracts } from "./contracts.js";
import { basesOf } from "./forms.js";

/** The `this` parameter of an extension method. */
export function receiverParameterOf(method: Node): Node | undefined {
  const first = childOfType(field(method, "parameters"), "parameter");
  return first?.children.some(({ type, text }) => type === "modifier" && text === "this")
    ? first
    : undefined;
}

function parametersIn(list: Node): Parameter[] {
  return list.children.flatMap((node): Parameter | [] => {
    // The grammar gives a `params` parameter no node of its own.
    if (node.field === "name") return { name: node.text, kind: "rest" };
    if (node.type !== "parameter") return [];
    return {
      name: field(node, "name")?.text.replace(/^@/, "") ?? "",
      kind: "plain",
      isOptional: Boolean(childOfType(node, "=")) || /^\[Optional\b/.test(node.text),
      type: typeText(field(node, "type")),
    };
  });
}

export const shapes: Shapes = {
  contracts,
  parameters(definition) {
    const list =
      definition.type === "parameter_list" ? definition : field(definition, "parameters");
    if (!list || list.children.some(({ type }) => type.startsWith("preproc"))) return undefined;
    const receiver = receiverParameterOf(definition) && "instance";
    return { list: parametersIn(list), receiver };
  },
  call(node) {
    const list = node.type === "argument_list" ? node : childOfType(node, "argument_list");
    const items = itemsOf(list) ?? [];
    if (items.some(({ type }) => type !== "argument")) return undefined;
    const keywords = items.flatMap((item) => field(item, "name")?.text.replace(/^@/, "") ?? []);
    // A named argument may stand in its own position, before unnamed ones.
    const isMixed = items.slice(0, items.length - keywords.length).some((it) => field(it, "name"));
    return isMixed ? undefined : callShape(node, items, keywords);
  },
  heritage: (definition, read) => basesOf(definition).map((base) => ({ type: read(base) })),
};
