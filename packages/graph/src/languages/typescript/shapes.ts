import { type Form, followedBy, type Read } from "../../facts/expressions.js";
import { INSTANCE, LIST } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";
import { type Base, callShape, itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";
import { ANONYMOUS_FORMS, anonymousTypes } from "./anonymous-types.js";
import { contextualValue, keys, valueOfType } from "./contextual-types.js";
import { FORMS, WRAPPERS } from "./forms.js";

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
const COLLECTION_FORMS: Record<string, Form> = {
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

/** Built-in bases whose members `mayHaveMember` lists, so they do not count as unknown. */
const KNOWN_BASE = /^(string|number|Error)$/;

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

function heritage(definition: Node, read: Read): Base[] {
  return definition.namedChildren
    .flatMap(basesIn)
    .filter(({ text }) => !KNOWN_BASE.test(text))
    .map((node) => ({ type: read(node), argument: read(firstArgument(unwrapped(node))) }));
}

/** As in `type Some<T, K> = Pick<T, K> & Partial<T>`, or a mapped type that changes only modifiers. */
function isWrapper(alias: Node): boolean {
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

function bound(name: Node, read: Read) {
  const constraint = name.nextNamedSibling;
  return constraint?.type === "constraint" ? read(constraint.firstNamedChild) : undefined;
}

export const shapes: Shapes = {
  parameters(definition, value) {
    // A written type is the signature, and a getter is not what is called.
    const isAccessor = definition.children.some(({ type }) => type === "get" || type === "set");
    if ((value && field(definition, "type")) || isAccessor) return undefined;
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
      const name = pattern.text.replace(/\s+/g, " ").slice(0, 60);
      return [{ name, kind: pattern.type === "rest_pattern" ? "rest" : "plain", isOptional }];
    });
    return list && { list };
  },
  parameterTypes: (definition, value, read) =>
    itemsOf(field(value ?? definition, "parameters"))?.flatMap((node) => {
      const pattern = field(node, "pattern")?.type;
      if (pattern === "this") return [];
      return [pattern === "rest_pattern" ? undefined : valueOfType(field(node, "type"), read)];
    }) ?? [],
  forms: { ...ANONYMOUS_FORMS, ...COLLECTION_FORMS },
  heritage,
  isWrapper,
  bound,
  anonymousTypes,
  contextualValue,
  keys,
  call(node) {
    const list = field(node, "arguments");
    const items = list?.type === "arguments" ? itemsOf(list) : undefined;
    return items && !items.some(({ type }) => type === "spread_element")
      ? callShape(node, items)
      : undefined;
  },
};
