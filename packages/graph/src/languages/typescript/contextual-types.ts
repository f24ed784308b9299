import { type Expression, followedBy, type Read } from "../../facts/expressions.js";
import { CALL, INSTANCE, ITEM, parameterAt } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";
import { itemsOf } from "../../facts/shapes.js";

const MAX_DEPTH = 12;
/** Past this many, a list is data, and finding each item's position would take quadratic time. */
const MAX_SIBLINGS = 200;

const FUNCTION =
  /^(arrow_function|method_definition|(generator_)?function(_expression|_declaration)?)$/;
/** Methods of a list whose callback takes its items. */
const OVER_ITEMS = /^(map|flatMap|filter|forEach|find(Last)?(Index)?|some|every)$/;

export const valueOfType = (type: Node | null, read: Read) => followedBy(read(type), INSTANCE);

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
      let holder: Node | null = parent;
      while (holder && !FUNCTION.test(holder.type)) holder = holder.parent;
      const written = holder && field(holder, "return_type");
      if (written) return valueOfType(written, read);
      // A callback may return more than it is asked for, so only a function's parameters follow from this.
      return FUNCTION.test(node.type) ? followedBy(around(holder), CALL) : undefined;
    }
    default:
      return undefined;
  }
}

function parameterOf(holder: Node, place: number | undefined, read: Read) {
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
      return type ? valueOfType(type, read) : read(field(parent, "value"));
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
      const key =
        item.type === "jsx_attribute"
          ? item.firstChild
          : (field(item, "key") ?? field(item, "name") ?? item);
      const member =
        isElement && /^(key|ref)$|-/.test(key?.text ?? "") ? undefined : keyed(holder, key);
      return member && key ? { ...member, row: key.row } : [];
    });
  });
}
