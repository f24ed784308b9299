// The options API. The options count as a class, whose members the template and `this` name.

import type { Declaration } from "../../../facts/captures.js";
import { type Read, stringValue } from "../../../facts/expressions.js";
import { field, type Node } from "../../../facts/node.js";
import { itemsOf } from "../../../facts/shapes.js";
import { refine } from "../../typescript/refine.js";
import { declaratorsOf } from "../reader/component-tree.js";
import { OPTIONS } from "./translate.js";

const OPTIONS_WITH_MEMBERS = /^(props|inject|data|asyncData|setup|computed|methods)$/;

/** The name of an entry of an object literal. */
export function keyOf(entry: Node): string {
  const key = field(entry, "key") ?? field(entry, "name") ?? entry;
  return stringValue(key) ?? key.text;
}

export const entryOf = (object: Node | null | undefined, key: string) =>
  object?.type === "object" ? itemsOf(object)?.find((each) => keyOf(each) === key) : undefined;

/** The object in `{…}` or `defineComponent({…})`. */
function objectIn(declarator: Node): Node | undefined {
  const value = field(declarator, "value");
  const object = value?.type === "call_expression" ? itemsOf(value.lastChild)?.[0] : value;
  return object?.type === "object" ? object : undefined;
}

const isOptions = (node: Node | null | undefined): node is Node =>
  node?.type === "variable_declarator" && node.firstChild?.text === OPTIONS;

/** `undefined` if the file exports nothing as its default, and `null` if that is no object literal. */
export function optionsIn(root: Node): Node | null | undefined {
  const declarator = declaratorsOf(root).find(isOptions);
  return declarator && (objectIn(declarator) ?? null);
}

const isOptionsObject = ({ parent }: Node) =>
  isOptions(parent?.type === "arguments" ? parent.parent?.parent : parent);

/** The option that an object or a list is the value of, or that it is returned from. */
function optionOf(holder: Node | null | undefined): string | undefined {
  let outer = holder?.parent;
  if (outer?.type === "return_statement") outer = outer.parent?.parent;
  while (
    outer &&
    /^(parenthesized_expression|arrow_function|function_expression)$/.test(outer.type)
  )
    outer = outer.parent;
  const isEntry = outer?.type === "pair" || outer?.type === "method_definition";
  return outer?.parent && isEntry && isOptionsObject(outer.parent) ? keyOf(outer) : undefined;
}

export function refineOptions(declared: Declaration, read: Read): Declaration | undefined {
  const { kind, node } = declared;
  if (kind === "variable" && isOptions(node) && objectIn(node))
    return { ...declared, kind: "class" };
  const isListed = node.type === "string_fragment";
  const option = optionOf(isListed ? node.parent?.parent : node.parent) ?? "";
  const isShorthand = node.type === "shorthand_property_identifier";
  if (kind === "field" && (isListed || isShorthand || node.type === "pair")) {
    const members = isListed ? /^(props|inject)$/ : OPTIONS_WITH_MEMBERS;
    const value = (option === "data" && field(node, "value")) || undefined;
    return members.test(option) ? { ...declared, value, usesName: isShorthand } : undefined;
  }
  const refined = refine(declared, read);
  // A watcher has the name of what it watches.
  const isApart = kind === "method" && /^(watch|components|emits|directives|filters)$/.test(option);
  return refined && isApart ? { ...refined, qualifier: option } : refined;
}

/** The components that the options register, by the names of their tags. */
export function registeredIn(options: Node | null | undefined): Node[] {
  const entry = entryOf(options, "components");
  return itemsOf(entry && field(entry, "value"))?.filter(({ type }) => type === "pair") ?? [];
}

/** The object of members that an option holds or returns. */
function membersIn(entry: Node): Node | null | undefined {
  let value: Node | null | undefined = field(entry, "value") ?? entry;
  const body = field(value, "body");
  if (body) value = body.type === "statement_block" ? itemsOf(body)?.at(-1)?.firstNamedChild : body;
  return value?.type === "parenthesized_expression" ? value.firstNamedChild : value;
}

/** If `value` is that of the options: what may bring members that are not read, such as mixins and spreads. */
export function unreadSources(value: Node): Node[] | undefined {
  if (!isOptions(value.parent)) return undefined;
  const isSpread = ({ type, text }: Node) =>
    type === "spread_element" && !/^\.\.\.(\w+\.)?map[A-Z].*[\]}],?\s*\)$/s.test(text);
  return itemsOf(objectIn(value.parent))?.filter((entry) => {
    const key = keyOf(entry);
    if (!OPTIONS_WITH_MEMBERS.test(key))
      return key === "mixins" || key === "extends" || isSpread(entry);
    const members = membersIn(entry);
    return (
      !members || !/^(object|array)$/.test(members.type) || members.namedChildren.some(isSpread)
    );
  });
}
