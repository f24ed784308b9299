import { field } from "../../facts/expressions.js";
import { itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";

export const shapes: Shapes = {
  parameters(definition) {
    const list = itemsOf(field(definition, "parameters"))?.flatMap((node) => {
      const kind = node.type === "variadic_parameter_declaration" ? "rest" : "plain";
      const names = node.childrenForFieldName("name").filter(({ isNamed }) => isNamed);
      return (names.length > 0 ? names : [node]).map(
        ({ text }): Parameter => ({ name: text, kind }),
      );
    });
    return list && { list };
  },
  call(node) {
    const items = itemsOf(field(node, "arguments"));
    // `f(g())` passes all the results of `g`.
    const isOpen =
      items?.some(({ type }) => type === "variadic_argument") ||
      (items?.length === 1 && items[0]?.type === "call_expression");
    return items && !isOpen ? { positional: items.length, keywords: [] } : undefined;
  },
};
