import { field } from "../../facts/node.js";
import { callShape, itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";
import { contracts } from "./contracts.js";

export const shapes: Shapes = {
  contracts,
  parameters(definition) {
    const list = itemsOf(field(definition, "parameters"))
      ?.filter(({ type }) => type !== "receiver_parameter")
      .map(
        (node): Parameter => ({
          name: field(node, "name")?.text ?? "",
          kind: node.type === "spread_parameter" ? "rest" : "plain",
        }),
      );
    return list && { list };
  },
  call(node) {
    const items = itemsOf(field(node, "arguments"));
    return items && callShape(node, items);
  },
};
