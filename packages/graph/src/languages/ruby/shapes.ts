import { field, type Node } from "../../facts/node.js";
import { callShape, itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";

function parametersOf(node: Node): Parameter[] {
  const name = (field(node, "name") ?? node).text;
  const isOptional = Boolean(field(node, "value"));
  if (node.type === "block_parameter" || node.type === "hash_splat_nil") return [];
  if (node.type === "splat_parameter") return [{ name, kind: "rest" }];
  if (node.type === "hash_splat_parameter") return [{ name, kind: "keywords" }];
  if (node.type === "forward_parameter")
    return [
      { name, kind: "rest" },
      { name, kind: "keywords" },
    ];
  const only = node.type === "keyword_parameter" ? "name" : "position";
  return [{ name, kind: "plain", isOptional, only }];
}

const isRequired = ({ kind, only, isOptional }: Parameter) =>
  kind === "plain" && only === "position" && !isOptional;

const IS_SPREAD = /^(splat|hash_splat|forward)_argument$/;

export const shapes: Shapes = {
  // With no written types, only the order of parameters is checked.
  contracts: {},
  parameters(definition) {
    if (!definition.type.endsWith("method")) return undefined;
    const list = (itemsOf(field(definition, "parameters")) ?? []).flatMap(parametersOf);
    // The required ones are filled first, wherever they stand.
    return { list: [...list.filter(isRequired), ...list.filter((each) => !isRequired(each))] };
  },
  call(node) {
    if (node.type === "identifier")
      return /^(alias|undef)$/.test(node.parent?.type ?? "") ? undefined : callShape(node, []);
    if (node.type !== "call" || node.field === "left") return undefined;
    const list = field(node, "arguments");
    // A bare `super` passes on what its method was given.
    if (!list && field(node, "method")?.type === "super") return undefined;
    const items = (itemsOf(list) ?? []).filter(
      ({ type }) => type !== "block_argument" && type !== "heredoc_body",
    );
    const keys = items.flatMap((item) => (item.type === "pair" && field(item, "key")) || []);
    if (items.some(({ type }) => IS_SPREAD.test(type))) return undefined;
    if (keys.some(({ type }) => type !== "hash_key_symbol" && type !== "simple_symbol"))
      return undefined;
    const keywords = keys.map(({ text }) => text.replace(/^:/, ""));
    return { ...callShape(node, items, keywords), mayPackKeywords: true };
  },
};
