import { anonymousType } from "../../facts/anonymous-types.js";
import {
  type Expression,
  type Form,
  followedBy,
  type Read,
  stringValue,
} from "../../facts/expressions.js";
import { CALL, INSTANCE, UNKNOWN } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";
import { type AnonymousMember, type AnonymousType, itemsOf } from "../../facts/shapes.js";
import { FUNCTION, functionAround, STORE_HOOK, valueOfType } from "./contextual-types.js";
import { bare, isNullish } from "./contracts.js";
import { FORMS } from "./forms.js";

// The object that a hook, a composable or a store hands out has a type, though none is written.

const MAX_MIDDLEWARE = 6;
/** Pinia's and VueUse's makers of hooks. */
const RETURNS_OWN_OBJECT = /^(defineStore|createGlobalState|createSharedComposable)$/;
const PINIA_PARTS = /^(state|getters|actions)$/;

/** Other files can call it by name, and no written type says what it returns. */
function isUntypedAndNamed(code: Node): boolean {
  const { parent } = code;
  const isNamed =
    code.type === "function_declaration" ||
    parent?.type === "class_body" ||
    parent?.type === "export_statement" ||
    (parent?.type === "variable_declarator" && !field(parent, "type"));
  const isGenerator = code.children.some(({ type }) => type === "*");
  return isNamed && !isGenerator && !field(code, "return_type") && !functionAround(code);
}

function returnedBy(code: Node): Node[] {
  const body = field(code, "body");
  if (body?.type !== "statement_block") return body ? [bare(body)] : [];
  const found: Node[] = [];
  const visit = (node: Node) => {
    const value = node.type === "return_statement" && itemsOf(node)?.[0];
    if (value) found.push(bare(value));
    for (let child = node.firstChild; child; child = child.nextSibling)
      if (/(statement|block|clause|body|case|default)$/.test(child.type)) visit(child);
  };
  visit(body);
  return found.filter((each) => !isNullish(each));
}

const argumentsOf = (call: Node) => itemsOf(field(call, "arguments")) ?? [];

/** The function or options that a store is made from, and its written type. */
function storeIn(call: Node): { source: Node; type?: Node } | undefined {
  const name = (call.field === "value" && call.parent && field(call.parent, "name")?.text) || "";
  if (!name.startsWith("use") || field(call.parent as Node, "type")) return undefined;
  // With a type, zustand is called twice: `create<State>()(…)`.
  const maker = call.firstChild?.type === "call_expression" ? call.firstChild : call;
  const callee = maker.firstChild?.text ?? "";
  const type = itemsOf(field(maker, "type_arguments"))?.[0];
  if (RETURNS_OWN_OBJECT.test(callee)) {
    const source = argumentsOf(call)[1] ?? argumentsOf(call)[0];
    return source && !type ? { source } : undefined;
  }
  if (!/^create(WithEqualityFn)?$/.test(callee) || !STORE_HOOK.test(name)) return undefined;
  let [source] = argumentsOf(call);
  for (let depth = 0; source?.type === "call_expression" && depth < MAX_MIDDLEWARE; depth++)
    [source] = argumentsOf(source);
  return source && (type || FUNCTION.test(source.type)) ? { source, type } : undefined;
}

function objectsOf(source: Node): Node[] {
  if (source.type !== "object") return returnedBy(source);
  return (itemsOf(source) ?? []).flatMap((part) => {
    const name = (field(part, "key") ?? field(part, "name") ?? part).text;
    if (part.type !== "spread_element" && !PINIA_PARTS.test(name)) return [];
    const value = field(part, "value") ?? part;
    if (field(value, "return_type")) return value;
    return FUNCTION.test(value.type) ? returnedBy(value) : value;
  });
}

/** One type for all the objects that a function may return. */
function inferredType(node: Node, objects: Node[], read: Read): AnonymousType {
  const members = new Map<string, AnonymousMember>();
  let isOpen = objects.length === 0;
  for (const object of objects)
    for (const item of object.type === "object" ? (itemsOf(object) ?? []) : [undefined]) {
      const key = item && (field(item, "key") ?? field(item, "name") ?? item);
      const name = key?.type.includes("property_identifier") ? key.text : stringValue(key);
      isOpen ||= !name;
      if (!item || !name) continue;
      const code = field(item, "value") ?? item;
      // Where objects differ, a member tells no more than its name.
      const isOnly = !members.has(name) && !isGetter(item);
      const value = isOnly && code.type.endsWith("identifier") ? read(code) : undefined;
      const isCode = isOnly && FUNCTION.test(code.type);
      members.set(name, { node: item, name, value, code: isCode ? code : undefined });
    }
  const bases = isOpen ? [undefined] : undefined;
  return { node, members: [...members.values()], bases, isInferred: true };
}

/** Pinia's getters are written as functions, and read as values. */
const isGetter = ({ parent }: Node) => parent?.parent?.firstChild?.text === "getters";

const instanceOf = (node: Node, read: Read) => followedBy(anonymousType(node, read), INSTANCE);

export function returnedObjects(node: Node, read: Read): AnonymousType[] {
  if (node.type !== "call_expression") {
    const objects = isUntypedAndNamed(node) ? returnedBy(node) : [];
    const areLiterals = objects.length > 0 && objects.every(({ type }) => type === "object");
    return areLiterals ? [inferredType(node, objects, read)] : [];
  }
  const { source, type } = storeIn(node) ?? {};
  if (!source) return [];
  const returns = type ? valueOfType(type, read) : instanceOf(source, read);
  const hook = { node, signature: { returns }, isInferred: true as const };
  return type ? [hook] : [hook, inferredType(source, objectsOf(source), read)];
}

export const MAKES_OBJECTS = [
  "call_expression",
  "function_declaration",
  "function_expression",
  "arrow_function",
  "method_definition",
];

function returnedObject(object: Node, read: Read): Expression | undefined {
  let outer = object;
  while (outer.parent && bare(outer.parent) === object) outer = outer.parent;
  const isReturned = outer.parent?.type === "return_statement" || outer.field === "body";
  const code = isReturned && functionAround(outer);
  return code && isUntypedAndNamed(code) ? instanceOf(code, read) : undefined;
}

function call(node: Node, read: Read): Expression | undefined {
  if (storeIn(node)) return instanceOf(node, read);
  const written = FORMS.call_expression?.(node, read);
  const [hook = "", getter] = written?.chain.slice(-3, -1) ?? [];
  if (written && getter === "getState" && STORE_HOOK.test(hook))
    return { ...written, chain: [...written.chain.slice(0, -2), CALL] };
  // Given a selector, a store's hook returns what that picks.
  const isSelecting = STORE_HOOK.test(getter ?? hook) && argumentsOf(node).length > 0;
  return isSelecting ? followedBy(written, UNKNOWN) : written;
}

export const OBJECT_FORMS: Record<string, Form> = { object: returnedObject, call_expression: call };
