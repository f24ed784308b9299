import type { Read } from "../../facts/expressions.js";
import type { Node } from "../../facts/node.js";
import { field } from "../../facts/node.js";
import { type Base, itemsOf } from "../../facts/shapes.js";
import { WRAPPERS } from "./forms.js";

/** Bases whose members the doubts know. */
const MARKER = /^(string|number|Error)$/;

const isWrapping = (node: Node) =>
  node.type === "generic_type" && WRAPPERS.includes(node.firstChild?.text ?? "");

const firstArgument = (node: Node) =>
  node.type === "generic_type" ? itemsOf(node.lastChild)?.[0] : undefined;

function unwrapped(node: Node): Node {
  const inner = isWrapping(node) && firstArgument(node);
  return inner ? unwrapped(inner) : node;
}

function basesIn(node: Node): Node[] {
  switch (node.type) {
    case "class_heritage":
      return node.namedChildren.flatMap(basesIn);
    case "extends_clause":
      return node.childrenForFieldName("value");
    case "implements_clause":
    case "extends_type_clause":
    case "intersection_type":
      return itemsOf(node) ?? [];
    default:
      return [];
  }
}

export function heritage(definition: Node, read: Read): Base[] {
  return definition.namedChildren
    .flatMap(basesIn)
    .filter(({ text }) => !MARKER.test(text))
    .map((node) => ({ type: read(node), argument: read(firstArgument(unwrapped(node))) }));
}

/** As in `type Some<T, K> = Pick<T, K> & Partial<T>`, or a mapped type that changes only modifiers. */
export function isWrapper(alias: Node): boolean {
  const first = itemsOf(field(alias, "type_parameters"))?.[0];
  const name = first && field(first, "name")?.text;
  const value = field(alias, "value");
  if (!name || !value) return false;
  const wraps = (written: Node): boolean => {
    const node = unwrapped(written);
    if (node.type === "intersection_type") return (itemsOf(node) ?? []).every(wraps);
    const text = node.text.replace(/\breadonly\b|[\s?+;-]/g, "");
    const key = /^\{\[(\w+)inkeyof/.exec(text)?.[1];
    return [name, "{}", `{[${key}inkeyof${name}]:${name}[${key}]}`].includes(text);
  };
  return wraps(value);
}

export function bound(name: Node, read: Read) {
  const constraint = name.nextNamedSibling;
  return constraint?.type === "constraint" ? read(constraint.firstNamedChild) : undefined;
}
