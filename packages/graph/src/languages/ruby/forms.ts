import { asDeclared, at, type Form, followedBy, memberOf, SELF } from "../../facts/expressions.js";
import { BASE, CALL, INSTANCE, MODULE, UNKNOWN } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import { associatedClass, isOnClass, macroOf, symbolName } from "./declarations.js";

/** The macros of Rails that take the name of an instance method, and call it. */
const CALLBACK = /^(validate|(prepend_|append_)?(before|after|around)_\w+)$/;
const CONDITION = /^:?(if|unless)$/;

function methodAround(node: Node): Node | null {
  let method = node.parent;
  while (method && !method.type.endsWith("method")) method = method.parent;
  return method;
}

/** What the member that a macro defines gives, or else the method that a macro names. */
const symbol: Form = (node) => {
  const pair = node.parent?.type === "pair" ? node.parent : undefined;
  const call = (pair ?? node).parent?.parent;
  const macro = macroOf(call);
  if (!call || !macro) return undefined;
  const method = at(node, SELF, INSTANCE, symbolName(node));
  if (pair) {
    const isCondition = node.field === "value" && CONDITION.test(field(pair, "key")?.text ?? "");
    return isCondition && (CALLBACK.test(macro) || macro.startsWith("validates"))
      ? method
      : undefined;
  }
  if (CALLBACK.test(macro)) return methodAround(node) ? undefined : method;
  if (node.previousNamedSibling && !macro.startsWith("attr_")) return undefined;
  if (macro.startsWith("attr_")) return at(node, SELF, INSTANCE, `@${symbolName(node)}`);
  if (macro === "scope") return at(node, SELF);
  const associated = associatedClass(node, call);
  return associated && at(node, ...associated.path, ...(associated.isOne ? [INSTANCE] : []));
};

export const forms: Record<string, Form> = {
  identifier: (node) => (node.text === "new" ? at(node, "new", CALL) : at(node, node.text)),
  constant: form.plainName,
  simple_symbol: symbol,
  self(node) {
    const method = methodAround(node);
    const isClass = method
      ? isOnClass(method)
      : node.parent?.parent?.parent?.parent?.type === "class";
    return isClass ? at(node, SELF) : at(node, SELF, INSTANCE);
  },
  instance_variable: (node) => at(node, SELF, INSTANCE, node.text),
  scope_resolution(node, read) {
    const scope = field(node, "scope");
    return memberOf(scope ? read(scope) : at(node, MODULE), field(node, "name"));
  },
  call(node, read) {
    const [receiver, method] = [field(node, "receiver"), field(node, "method")];
    if (!receiver)
      return method?.type === "super" ? read(method) : followedBy(asDeclared(read(method)), CALL);
    if (receiver.type === "self" && method?.text === "class") return at(method, SELF);
    // With a count, these give a list and not a record.
    if (/^(first|last|take)$/.test(method?.text ?? "") && field(node, "arguments"))
      return followedBy(followedBy(memberOf(read(receiver), method), CALL), UNKNOWN);
    const isSet = !field(node, "arguments") && node.nextSibling?.type === "=";
    return followedBy(
      memberOf(read(receiver), method, isSet ? `${method?.text}=` : method?.text),
      CALL,
    );
  },
  super(node) {
    const method = methodAround(node);
    const name = method && !isOnClass(method) && field(method, "name");
    return name ? at(node, SELF, INSTANCE, BASE, name.text, CALL) : undefined;
  },
  parenthesized_statements: form.lastChild,
};
