import { type Expression, followedBy, type Read, stringValue } from "../../facts/expressions.js";
import { CALL, INSTANCE, ITEM, parameterAt } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";
import { itemsOf } from "../../facts/shapes.js";

const MAX_DEPTH = 12;
/** Past this many, a list is data, and finding each item's position would take quadratic time. */
const MAX_SIBLINGS = 200;

export const FUNCTION =
  /^(arrow_function|method_definition|(generator_)?function(_expression|_declaration)?)$/;
/** Methods of a list whose callback takes its items. */
const OVER_ITEMS = /^(map|flatMap|filter|forEach|find(Last)?(Index)?|some|every)$/;

/** The name by which a zustand store's hook is known. */
export const STORE_HOOK = /^use\w*Store$/;
/** These give an object with the keys of their argument. */
const SAME_KEYS = /^(storeToRefs|toRefs|reactive)$/;

export const LOOSENING = ["Partial", "Omit", "Pick"];
export const LOOSE_TYPE = new RegExp(`^[^{]*\\b(${LOOSENING.join("|")})<`);

export const valueOfType = (type: Node | null, read: Read) => followedBy(read(type), INSTANCE);

export function functionAround({ parent }: Node): Node | null {
  return !parent || FUNCTION.test(parent.type) ? parent : functionAround(parent);
}

function keyed(holder: Expression | undefined, key: Node | null): Expression | undefined {
  return key?.type.includes("property_identifier") ? followedBy(holder, key.text) : undefined;
}

function placeOf(node: Node, list: Node): number | undefined {
  const items = list.namedChildCount > MAX_SIBLINGS ? [] : (itemsOf(list) ?? []);
  const place = items.findIndex(({ id }) => id === node.id);
  const isShifted = (item: Node) => item.type === "spread_element" || /^this\s*:/.test(item.text);
  return place < 0 || items.slice(0, place).some(isShifted) ? undefined : place;
}

/** The value that is expected where an expression stands. */
function expectedAt(node: Node, read: Read, depth: number): Expression | undefined {
  const { parent } = node;
  if (!parent || depth > MAX_DEPTH) return undefined;
  const around = (outer: Node | null) => (outer ? expectedAt(outer, read, depth + 1) : undefined);
  switch (parent.type) {
    case "arguments": {
      const place = placeOf(node, parent);
      return place === undefined ? undefined : argumentOf(parent.parent, place, read);
    }
    case "variable_declarator":
    case "public_field_definition":
      return valueOfType(field(parent, "type"), read);
    case "satisfies_expression":
      return valueOfType(parent.lastNamedChild, read);
    case "parenthesized_expression":
    case "ternary_expression":
      return around(parent);
    case "array":
      return followedBy(around(parent), ITEM);
    case "pair":
      return keyed(around(parent.parent), field(parent, "key"));
    case "object":
      return keyed(around(parent), field(node, "name"));
    case "arrow_function":
    case "return_statement": {
      const holder = functionAround(node);
      const written = holder && field(holder, "return_type");
      if (written) return valueOfType(written, read);
      // A callback may return more than it is asked for, so only a function's parameters follow from this.
      return FUNCTION.test(node.type) ? followedBy(around(holder), CALL) : undefined;
    }
    default:
      return undefined;
  }
}

/** The state that the selector of a store's hook is given. */
function stateFor(selector: Node, read: Read): Expression | undefined {
  const call =
    selector.field === null && selector.parent?.field === "arguments" && selector.parent.parent;
  const callee = call ? call.firstChild : null;
  if (!call || callee?.type !== "identifier" || selector.previousNamedSibling) return undefined;
  if (callee.text === "useShallow") return stateFor(call, read);
  return STORE_HOOK.test(callee.text) ? followedBy(read(callee), CALL) : undefined;
}

function parameterOf(holder: Node, place: number | undefined, read: Read) {
  const state = place === 0 && stateFor(holder, read);
  if (state) return state;
  const expected = place === undefined ? undefined : expectedAt(holder, read, 0);
  if (!expected || place === undefined) return undefined;
  const { chain } = expected;
  if (chain.length > 2 && OVER_ITEMS.test(chain.at(-2) ?? "") && chain.at(-1) === parameterAt(0))
    return place === 0 ? { ...expected, chain: [...chain.slice(0, -2), ITEM] } : undefined;
  return followedBy(expected, parameterAt(place));
}

/** The value that a name or a pattern is given. */
export function contextualValue(target: Node, read: Read, depth = 0): Expression | undefined {
  const { parent } = target;
  if (!parent || depth > MAX_DEPTH) return undefined;
  const around = (outer: Node | null) =>
    outer ? contextualValue(outer, read, depth + 1) : undefined;
  switch (parent.type) {
    case "arrow_function":
      return parameterOf(parent, 0, read);
    case "required_parameter":
    case "optional_parameter": {
      const [type, list] = [field(parent, "type"), parent.parent];
      if (type) return valueOfType(type, read);
      return list?.parent ? parameterOf(list.parent, placeOf(parent, list), read) : undefined;
    }
    case "variable_declarator": {
      const type = field(parent, "type");
      if (type) return valueOfType(type, read);
      const value = field(parent, "value");
      const list =
        value && SAME_KEYS.test(value.firstChild?.text ?? "") && field(value, "arguments");
      return read(list ? list.firstNamedChild : value);
    }
    case "object_pattern":
      return keyed(around(parent), target);
    case "pair_pattern":
      return keyed(around(parent.parent), field(parent, "key"));
    default:
      return undefined;
  }
}

/** What a call takes at one position. A component takes its attributes as one object, at the first. */
function argumentOf(call: Node | null, place: number, read: Read): Expression | undefined {
  const callee = read(call);
  return callee && { ...callee, chain: callee.chain.with(-1, parameterAt(place)) };
}

const keyOf = (item: Node) =>
  item.type === "jsx_attribute"
    ? item.firstChild
    : (field(item, "key") ?? field(item, "name") ?? item);

/** The objects and elements that list all their keys, where the whole of a type is expected. */
export function literals(root: Node, read: Read) {
  const readWhole: Read = (node) =>
    node && /type/.test(node.type) && LOOSE_TYPE.test(node.text) ? undefined : read(node);
  const types = ["object", "jsx_opening_element", "jsx_self_closing_element"];
  return root.descendantsOfType(types).flatMap((node) => {
    const isObject = node.type === "object";
    if (isObject && node.firstChild?.type !== "{") return [];
    const expected = isObject ? expectedAt(node, readWhole, 0) : argumentOf(node, 0, read);
    const items =
      (expected && itemsOf(node)?.filter((item) => !item.field || item.field === "attribute")) ??
      [];
    const keys = items
      .map(keyOf)
      .map((key) =>
        /property_identifier|namespace_name/.test(key?.type ?? "") ? key?.text : stringValue(key),
      );
    if (!expected || !keys.every((key) => key !== undefined)) return [];
    return {
      node,
      expected,
      keys: node.type === "jsx_opening_element" ? [...keys, "children"] : keys,
    };
  });
}

export function keys(root: Node, read: Read): Expression[] {
  const types = ["object", "object_pattern", "jsx_opening_element", "jsx_self_closing_element"];
  return root.descendantsOfType(types).flatMap((node) => {
    // The keyword `object` has the same type name.
    if (node.namedChildCount === 0) return [];
    const isElement = node.type.startsWith("jsx");
    const holder = isElement
      ? argumentOf(node, 0, read)
      : node.type === "object"
        ? expectedAt(node, read, 0)
        : contextualValue(node, read);
    if (!holder) return [];
    return node.namedChildren.flatMap((item) => {
      const key = keyOf(item);
      const member =
        isElement && /^(key|ref)$|-/.test(key?.text ?? "") ? undefined : keyed(holder, key);
      return member && key ? { ...member, row: key.row } : [];
    });
  });
}
