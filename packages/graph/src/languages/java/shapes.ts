import { field, type Node } from "../../facts/node.js";
import {
  callShape,
  itemsOf,
  type Parameter,
  type Parameters,
  type Shapes,
} from "../../facts/shapes.js";
import { contracts } from "./contracts.js";

function parameters(definition: Node): Parameters | undefined {
  const list = itemsOf(field(definition, "parameters"))
    ?.filter(({ type }) => type !== "receiver_parameter")
    .map(
      (node): Parameter => ({
        name: field(node, "name")?.text ?? "",
        kind: node.type === "spread_parameter" ? "rest" : "plain",
      }),
    );
  return list && { list };
}

export const shapes: Shapes = {
  contracts,
  parameters,
  fields: (type) => (type.type === "record_declaration" ? parameters(type) : undefined),
  call(node) {
    const items = itemsOf(field(node, "arguments"));
    return items && callShape(node, items);
  },
};
