import { field } from "../../facts/expressions.js";
import { itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";

export const shapes: Shapes = {
  parameters(definition, value) {
    // A written type is the signature, and a getter is not what is called.
    if (
      (value && field(definition, "type")) ||
      definition.children.some(({ type }) => type === "get" || type === "set")
    )
      return undefined;
    const lone = value && field(value, "parameter");
    if (lone) return { list: [{ name: lone.text, kind: "plain" }] };
    const list = itemsOf(field(value ?? definition, "parameters"))?.flatMap((node): Parameter[] => {
      const pattern = field(node, "pattern");
      if (!pattern || pattern.type === "this") return [];
      const isOptional =
        node.type === "optional_parameter" ||
        Boolean(field(node, "value")) ||
        /\bvoid\s*$|^:\s*(void\b|T\w*$|[A-Z]$)/.test(
          (field(node, "type")?.text ?? "").replace(/=>.*/s, ""),
        );
      return [
        {
          name: pattern.text.replace(/\s+/g, " ").slice(0, 60),
          kind: pattern.type === "rest_pattern" ? "rest" : "plain",
          isOptional,
        },
      ];
    });
    return list && { list };
  },
  call(node) {
    const list = field(node, "arguments");
    const items = list?.type === "arguments" ? itemsOf(list) : undefined;
    return items && !items.some(({ type }) => type === "spread_element")
      ? { positional: items.length, keywords: [] }
      : undefined;
  },
};
