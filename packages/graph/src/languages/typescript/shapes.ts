import { followedBy } from "../../facts/expressions.js";
import { INSTANCE } from "../../facts/facts.js";
import { field } from "../../facts/node.js";
import { itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";
import { bound, heritage, isWrapper } from "./bases.js";
import { COLLECTION_FORMS } from "./collections.js";
import { givenTo, keys } from "./context.js";
import { UNNAMED_FORMS, unnamedTypes } from "./unnamed.js";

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
  takes: (definition, value, read) =>
    itemsOf(field(value ?? definition, "parameters"))?.flatMap((node) => {
      const pattern = field(node, "pattern")?.type;
      if (pattern === "this") return [];
      return [
        pattern === "rest_pattern" ? undefined : followedBy(read(field(node, "type")), INSTANCE),
      ];
    }) ?? [],
  forms: { ...UNNAMED_FORMS, ...COLLECTION_FORMS },
  heritage,
  isWrapper,
  bound,
  unnamedTypes,
  implied: givenTo,
  keys,
  call(node) {
    const list = field(node, "arguments");
    const items = list?.type === "arguments" ? itemsOf(list) : undefined;
    return items && !items.some(({ type }) => type === "spread_element")
      ? { positional: items.length, keywords: [] }
      : undefined;
  },
};
