import { type Form, followedBy, type Read } from "../../facts/expressions.js";
import { INSTANCE, LIST } from "../../facts/facts.js";
import type { Node } from "../../facts/node.js";
import { field } from "../../facts/node.js";
import { itemsOf } from "../../facts/shapes.js";
import { FORMS } from "./forms.js";

/** The type argument that a collection's values have. */
const VALUE_AT = new Map([
  ["Map", 1],
  ["ReadonlyMap", 1],
  ["WeakMap", 1],
  ["Record", 1],
  ["Set", 0],
  ["ReadonlySet", 0],
]);

function collectionOf(node: Node, name: Node | null, read: Read) {
  const place = VALUE_AT.get(name?.text ?? "");
  return place === undefined
    ? undefined
    : followedBy(read(itemsOf(field(node, "type_arguments"))?.[place]), LIST);
}

/** A map is read as the list of its values. */
export const COLLECTION_FORMS: Record<string, Form> = {
  generic_type: (node, read) =>
    collectionOf(node, node.firstChild, read) ?? FORMS.generic_type?.(node, read),
  new_expression: (node, read) =>
    followedBy(collectionOf(node, field(node, "constructor"), read), INSTANCE) ??
    FORMS.new_expression?.(node, read),
  array(node, read) {
    const only = node.namedChildCount === 1 ? node.firstNamedChild : null;
    return only?.type === "spread_element" ? read(only.firstNamedChild) : undefined;
  },
};
