import { field } from "../../facts/node.js";
import { callShape, itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";
import { attributesOf, contracts, keys } from "./contracts.js";

/** An attribute may leave out an item, or rewrite a function. These do neither. */
const HARMLESS = /^#\[(inline|must_use|allow|expect|doc|deprecated|cold|track_caller|cfg)\b/;

export const shapes: Shapes = {
  contracts,
  keys,
  parameters(definition) {
    if (!attributesOf(definition).every((each) => HARMLESS.test(each))) return undefined;
    const items = itemsOf(field(definition, "parameters"));
    if (!items?.every(({ type }) => type === "parameter" || type === "self_parameter"))
      return undefined;
    const list = items.map(
      (node): Parameter => ({ name: field(node, "pattern")?.text ?? "self", kind: "plain" }),
    );
    return { list, receiver: list[0]?.name === "self" ? "instance" : undefined };
  },
  call(node) {
    const items = itemsOf(field(node, "arguments"));
    return items && !items.some(({ type }) => type === "attribute_item")
      ? callShape(node, items)
      : undefined;
  },
};
