import { anonymousType } from "../../facts/anonymous-types.js";
import { typeText } from "../../facts/contracts.js";
import { type Form, followedBy, type Read } from "../../facts/expressions.js";
import { INSTANCE, LIST } from "../../facts/facts.js";
import { childOfType, field, type Node } from "../../facts/node.js";
import { type Base, callShape, itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";
import { ANONYMOUS_FORMS, addsChildren, anonymousTypes } from "./anonymous-types.js";
import { contextualValue, keys, LOOSE_TYPE, valueOfType } from "./contextual-types.js";
import { contracts } from "./contracts.js";
import { FORMS, WRAPPERS } from "./forms.js";
import { OBJECT_FORMS } from "./returned-objects.js";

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
    addsChildren(node)
      ? anonymousType(node, read)
      : (collectionOf(node, node.firstChild, read) ?? FORMS.generic_type?.(node, read)),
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

/** The generic types and functions that make a component, and the type argument that is its props. */
const PROPS_AT = new Map([
  ["FC", 0],
  ["FunctionComponent", 0],
  ["Component", 0],
  ["PureComponent", 0],
  ["memo", 0],
  ["forwardRef", 1],
]);

function propsIn(generic: Node | null | undefined): Node | undefined {
  const place = PROPS_AT.get(generic?.firstNamedChild?.text.replace(/^React\./, "") ?? "");
  if (!generic || place === undefined) return undefined;
  const written = itemsOf(field(generic, "type_arguments"))?.[place];
  const inner = field(generic, "arguments")?.firstNamedChild;
  const [first] = (inner && itemsOf(field(inner, "parameters"))) || [];
  return written ?? (first && field(first, "type")) ?? propsIn(inner);
}

function parameterTypes(definition: Node, value: Node | undefined, read: Read) {
  const declared = definition.type === "variable_declarator" && field(definition, "type");
  const base = childOfType(value ?? definition, "class_heritage")?.firstNamedChild;
  const props = propsIn(declared ? declared.firstNamedChild : (base ?? value));
  if (props) return LOOSE_TYPE.test(props.text) ? [] : [valueOfType(props, read)];
  const isAccessor = definition.children.some(({ type }) => type === "get" || type === "set");
  const list = declared || isAccessor ? [] : itemsOf(field(value ?? definition, "parameters"));
  return (list ?? []).flatMap((node) => {
    const pattern = field(node, "pattern")?.type;
    if (pattern === "this") return [];
    return [pattern === "rest_pattern" ? undefined : valueOfType(field(node, "type"), read)];
  });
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
      if (pattern.type === "rest_pattern") return [{ name, kind: "rest", isOptional }];
      // With no written type, a pattern still tells that it takes an object.
      const type = typeText(
        field(node, "type") ?? (pattern.type === "object_pattern" ? pattern : null),
      );
      return [{ name, kind: "plain", isOptional, type }];
    });
    return list && { list };
  },
  parameterTypes,
  forms: { ...ANONYMOUS_FORMS, ...COLLECTION_FORMS, ...OBJECT_FORMS },
  contracts,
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
