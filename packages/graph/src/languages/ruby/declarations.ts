import type { Declaration } from "../../facts/captures.js";
import { at, stringValue } from "../../facts/expressions.js";
import { STATIC } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";

export const macroOf = (call: Node | null | undefined) =>
  call?.type === "call" && !field(call, "receiver") ? (field(call, "method")?.text ?? "") : "";

export const symbolName = ({ text }: Node) => text.replace(/^:/, "");

/** The value of one of a call's keyword arguments. */
function optionOf(call: Node, name: string): Node | undefined {
  let pair = field(call, "arguments")?.lastNamedChild;
  for (; pair && /^(pair|comment)$/.test(pair.type); pair = pair.previousNamedSibling)
    if (field(pair, "key")?.text.replace(/^:/, "") === name)
      return field(pair, "value") ?? undefined;
  return undefined;
}

/** Whether what is defined here is defined on the class itself. */
export function isOnClass(node: Node): boolean {
  for (let around = node.parent; around; around = around.parent) {
    if (around.type === "singleton_class" || macroOf(around) === "class_methods") return true;
    if (around.type === "class" || around.type === "module") break;
  }
  return node.type === "singleton_method";
}

const camelized = (name: string) => name.replace(/(?:^|_)(\w)/g, (_, first) => first.toUpperCase());

const singular = (name: string) =>
  name.replace(/ies$/, "y").replace(/(?<=ss|us|x|ch|sh)es$|s$/, "");

/** The class that an association leads to. A collection answers to that class's own methods. */
export function associatedClass(symbol: Node, call: Node) {
  const macro = macroOf(call);
  const isOne = macro === "belongs_to" || macro === "has_one";
  if (!isOne && !macro.endsWith("_many")) return undefined;
  if (["polymorphic", "source", "extend"].some((name) => optionOf(call, name))) return undefined;
  const given = optionOf(call, "class_name");
  const name = symbolName(symbol);
  const written = given ? stringValue(given) : camelized(isOne ? name : singular(name));
  return written ? { path: written.split("::").filter(Boolean), isOne } : undefined;
}

const MEMBERS = ["method", "singleton_method", "singleton_class", "assignment"];

/** A module with no code of its own only groups names. */
const holdsCode = (module: Node) =>
  field(module, "body")?.namedChildren.some(
    (each) => MEMBERS.includes(each.type) || /^(?!require|autoload)./.test(macroOf(each)),
  );

/** What `create(:order)` makes in a test. */
function withFactory(declared: Declaration): Declaration {
  const { value } = declared;
  const isFactory = /^(create|build|build_stubbed)$/.test(macroOf(value));
  const first = value && isFactory ? field(value, "arguments")?.firstNamedChild : undefined;
  return first?.type === "simple_symbol"
    ? { ...declared, documentedType: at(first, camelized(symbolName(first))) }
    : declared;
}

export function refine(declared: Declaration): Declaration | undefined {
  const { kind, node, name } = declared;
  if (kind === "namespace") return holdsCode(node) ? { ...declared, kind: "module" } : declared;
  if (kind === "local" || name.type === "instance_variable") return withFactory(declared);
  if (kind !== "method" && kind !== "field") return declared;
  const call = name.type === "simple_symbol" ? name.parent?.parent : undefined;
  if (call && optionOf(call, "prefix")) return undefined;
  return macroOf(call) === "scope" || isOnClass(node)
    ? { ...declared, qualifier: STATIC }
    : declared;
}
