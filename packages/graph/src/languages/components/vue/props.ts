import { anonymousType } from "../../../facts/anonymous-types.js";
import { type Expression, followedBy, type Read, stringValue } from "../../../facts/expressions.js";
import { INSTANCE } from "../../../facts/facts.js";
import { field, type Node } from "../../../facts/node.js";
import { type AnonymousMember, type AnonymousType, itemsOf } from "../../../facts/shapes.js";
import type { Framework } from "../reader/component-language.js";
import { isCallOf, statementsOf } from "../reader/component-tree.js";
import { camelCase } from "./names.js";
import { entryOf, keyOf, optionsIn } from "./options.js";

const argumentsOf = (call: Node) => itemsOf(field(call, "arguments")) ?? [];
const typeArgumentOf = (call: Node) => itemsOf(field(call, "type_arguments"))?.[0];
const isRuntimeList = (node?: Node | null): node is Node =>
  /^(object|array)$/.test(node?.type ?? "");

/** The calls of a compiler macro, which can stand only at the top of a script. */
function callsOf(root: Node, macro: string): Node[] {
  return statementsOf(root)
    .flatMap((statement) => statement.namedChildren)
    .map((each) => (each.type === "variable_declarator" ? field(each, "value") : each))
    .map((each) => (isCallOf(each, "withDefaults") ? argumentsOf(each)[0] : each))
    .filter((each) => isCallOf(each, macro));
}

/** The type that a call of `defineProps` declares, by a type argument or by a list. */
function declaredType(call: Node, read: Read): Expression | undefined {
  const [list] = argumentsOf(call);
  return isRuntimeList(list) ? anonymousType(list, read) : read(typeArgumentOf(call));
}

/** What `defineProps(…)` or `withDefaults(…)` gives. */
export function propsValue(call: Node, read: Read): Expression | undefined {
  if (isCallOf(call, "withDefaults")) return read(argumentsOf(call)[0]);
  return isCallOf(call, "defineProps") ? followedBy(declaredType(call, read), INSTANCE) : undefined;
}

const isRequired = (options: Node | null | undefined) =>
  entryOf(options, "required")?.lastChild?.type === "true" && !entryOf(options, "default");

/** `["a"]`, or `{ a: String, b: { required: true } }`. */
function runtimeType(list: Node): AnonymousType {
  const items = itemsOf(list) ?? [];
  const members = items.flatMap((node) => {
    const name = camelCase(keyOf(node));
    // In Vue 2, `v-model` gives `value`.
    const required = name !== "value" && isRequired(field(node, "value"));
    const isNamed = /^[\w$]+$/.test(name) && node.type !== "identifier";
    return isNamed ? { node, name, value: undefined, isRequired: required } : [];
  });
  return { node: list, members, bases: members.length < items.length ? [undefined] : undefined };
}

function modelOf(node: Node): AnonymousMember {
  const given = argumentsOf(node);
  const name = camelCase(stringValue(given[0]) ?? "modelValue");
  return { node, name, value: undefined, isRequired: isRequired(given.at(-1)) };
}

/** The props of a type that `withDefaults` or a pattern makes optional. */
function defaultsOf(call: Node, read: Read): AnonymousMember[] {
  const outer = call.parent?.parent;
  const holder = isCallOf(outer, "withDefaults") ? argumentsOf(outer)[1] : call.parent?.firstChild;
  const entries = itemsOf(holder?.type.startsWith("object") ? holder : undefined) ?? [];
  return entries.flatMap((node) => {
    const name = field(node, "left")?.text ?? keyOf(node);
    const hasDefault =
      holder?.type === "object" || /assignment_pattern$/.test((field(node, "value") ?? node).type);
    return hasDefault ? { node, name, value: followedBy(read(call), name) } : [];
  });
}

export const propsOf: Framework["propsOf"] = (root, read) => {
  const [call] = callsOf(root, "defineProps");
  const options = optionsIn(root);
  const entry = entryOf(options, "props");
  const list = call ? argumentsOf(call)[0] : entry && (field(entry, "value") ?? entry);
  const bases = call ? [declaredType(call, read)] : [];
  if (!call && list) bases.push(isRuntimeList(list) ? anonymousType(list, read) : undefined);
  const inherits = itemsOf(options)?.some((each) =>
    /^(mixins|extends|\.\.\..*)$/s.test(keyOf(each)),
  );
  if (options === null || inherits) bases.push(undefined);
  return {
    members: [
      ...callsOf(root, "defineModel").map(modelOf),
      ...(call ? defaultsOf(call, read) : []),
    ],
    bases,
    others: isRuntimeList(list) ? [runtimeType(list)] : [],
  };
};

/** The props that the file spells out, each as a member of their type. A template uses them by name. */
export function propsByName(root: Node, read: Read): [name: string, value: Expression][] {
  const [call] = callsOf(root, "defineProps");
  if (!call) return [];
  const [[list], type] = [argumentsOf(call), typeArgumentOf(call)];
  const named = statementsOf(root).find((each) => type && field(each, "name")?.text === type.text);
  const body = named ? (field(named, "body") ?? field(named, "value")) : type;
  const names = isRuntimeList(list)
    ? (runtimeType(list).members ?? []).map(({ name }) => name)
    : (itemsOf(body) ?? []).filter((each) => each.type.endsWith("_signature")).map(keyOf);
  return names.flatMap((name) => {
    const value = followedBy(read(call), name);
    return value ? [[name, value] as [string, Expression]] : [];
  });
}
