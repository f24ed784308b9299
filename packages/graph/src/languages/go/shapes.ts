import { typeText } from "../../facts/contracts.js";
import { type Expression, followedBy, type Read } from "../../facts/expressions.js";
import { ITEM } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";
import { callShape, itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";
import { assertions, contracts } from "./contracts.js";

const MAX_DEPTH = 8;

/** The keys of a literal, and of the items in it that leave out their type. */
function keysIn(body: Node | null, value: Expression | undefined, depth: number): Expression[] {
  if (body?.type !== "literal_value" || !value || depth > MAX_DEPTH) return [];
  return body.namedChildren.flatMap((item) => {
    const key = field(item, "key")?.firstChild;
    const inner = keysIn(
      (field(item, "value") ?? item).firstChild,
      followedBy(value, ITEM),
      depth + 1,
    );
    if (key?.type !== "identifier") return inner;
    return [{ chain: [...value.chain, key.text], at: value.at, row: key.row }, ...inner];
  });
}

const keys = (root: Node, read: Read) =>
  root
    .descendantsOfType("composite_literal")
    .flatMap((literal) => keysIn(field(literal, "body"), read(literal), 0));

export const shapes: Shapes = {
  contracts,
  anonymousTypes: assertions,
  keys,
  parameters(definition) {
    const list = itemsOf(field(definition, "parameters"))?.flatMap((node) => {
      const kind = node.type === "variadic_parameter_declaration" ? "rest" : "plain";
      const type = kind === "plain" ? typeText(field(node, "type")) : undefined;
      const names = node.childrenForFieldName("name").filter(({ isNamed }) => isNamed);
      return (names.length > 0 ? names : [node]).map(
        ({ text }): Parameter => ({ name: text, kind, type }),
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
    return items && !isOpen ? callShape(node, items) : undefined;
  },
};
