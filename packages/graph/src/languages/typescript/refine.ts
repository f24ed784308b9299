import type { Declaration } from "../../facts/captures.js";
import { type Read, SELF } from "../../facts/expressions.js";
import { MODULE } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";

const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function"]);
const DEFAULT_EXPORTS = new Set([...FUNCTIONS, "class", "object", "call_expression"]);

/** Fills in what the query leaves open, and drops what defines nothing. */
export function refine(declared: Declaration, read: Read): Declaration | undefined {
  const { kind, node, name, value } = declared;
  if (kind === "local" || kind === "typeParameter") return declared;
  const { type } = node;
  if (type === "assignment_expression") return assigned(declared, read);
  // A constructor's parameter is a local too, so its field was captured by the type.
  if (type === "required_parameter") return { ...declared, name: field(node, "pattern") ?? name };
  if (type === "export_statement" && !DEFAULT_EXPORTS.has(value?.type ?? "")) return undefined;
  if (name !== node) return byValue(declared);
  if ((type === "property_signature" || type === "method_signature") && !isInNamedType(node))
    return undefined;

  declared.name = field(node, "name") ?? name;
  declared.type =
    field(node, kind === "type" ? "value" : kind === "field" ? "type" : "return_type") ?? undefined;
  if (kind === "field") declared.value = field(node, "value") ?? undefined;
  if (kind === "type" && isObjectType(declared.type))
    return { ...declared, kind: "interface", type: undefined };
  return byValue(declared);
}

const isReadonly = (node?: Node | null) =>
  node?.type === "generic_type" && node.firstChild?.text === "Readonly";

/** `{ … }`, `Readonly<{ … }>`, or `A & B`, which inherits from both. */
function isObjectType(node: Node | undefined): boolean {
  if (node?.type === "intersection_type") return /^\w+(<\w+>)? & \w+(<\w+>)?$/.test(node.text);
  return (isReadonly(node) ? node?.lastChild?.firstNamedChild : node)?.type === "object_type";
}

const isInNamedType = ({ parent }: Node) => parent?.type !== "object_type" || isNamedType(parent);

/** Whether an object type is all that an alias stands for. */
export function isNamedType(object: Node): boolean {
  const wrapper = object.parent?.parent;
  return (isReadonly(wrapper) ? wrapper : object)?.parent?.type === "type_alias_declaration";
}

/** A variable that holds a function or a class is one. */
function byValue(declared: Declaration): Declaration {
  const { kind, value } = declared;
  const type = value?.type ?? "";
  if (type === "class") return { ...declared, kind: "class", owner: undefined, type: undefined };
  if (!value || !FUNCTIONS.has(type)) return declared;
  return {
    ...declared,
    type: field(value, "return_type") ?? undefined,
    kind: kind === "variable" ? "function" : "method",
  };
}

/** `this.a = …`, `exports.a = function …` and `A.prototype.b = function …`. */
function assigned(declared: Declaration, read: Read): Declaration | undefined {
  const { node } = declared;
  const target = node.firstChild;
  let value = field(node, "right");
  const isChained = value?.type === "assignment_expression";
  while (value?.type === "assignment_expression") value = field(value, "right");
  if (value && target?.type === "identifier")
    return { ...declared, kind: "assigned", name: target, value };
  const [owner, name] =
    target?.type === "member_expression" ? [target.firstChild, field(target, "property")] : [];
  if (!owner || !name || !value) return undefined;
  const isCode = FUNCTIONS.has(value.type) || value.type === "class";
  const chain = read(target)?.chain ?? [];
  if (chain[0] === SELF)
    return owner.type === "this"
      ? { ...declared, name, value: isCode ? undefined : value }
      : undefined;
  const isAlias = /^(identifier|member_expression)$/.test(value.type);
  const isExportedValue = chain[0] === MODULE && chain.length === 2 && !isAlias;
  if (!isCode && !isExportedValue) return undefined;
  // In `a.b = a.c = function …`, the last name holds the body.
  const named = { ...declared, node: isChained && target ? target : node, name, value };
  if (chain[0] === MODULE) return byValue({ ...named, kind: "variable" });
  // Inside a function, `a.onload = …` sets a handler.
  return isAtTop(node) || owner.text.endsWith(".prototype")
    ? byValue({ ...named, owner })
    : undefined;
}

function isAtTop({ parent }: Node): boolean {
  return parent?.type === "assignment_expression"
    ? isAtTop(parent)
    : parent?.parent?.type === "program";
}
