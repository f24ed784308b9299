import { field } from "../../facts/node.js";
import { callShape, itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";
import { contracts } from "./contracts.js";

export const shapes: Shapes = {
  contracts,
  parameters(definition) {
    const list = itemsOf(field(definition, "parameters"))?.map(
      (node): Parameter => ({
        name: field(node, "name")?.text.replace(/^&?\s*\$/, "") ?? "",
        kind: node.type === "variadic_parameter" ? "keywords" : "plain",
        isOptional: Boolean(field(node, "default_value")),
      }),
    );
    // PHP lets a call pass more than is declared.
    return list && { list: [...list, { name: "", kind: "rest" }] };
  },
  call(node) {
    const items = itemsOf(node.namedChildren.find(({ type }) => type === "arguments"));
    if (!items || items.some(({ text }) => text.startsWith("..."))) return undefined;
    const keywords = items.flatMap((item) => field(item, "name")?.text ?? []);
    return callShape(node, items, keywords);
  },
};
