import type { Declared } from "../../facts/captures.js";
import { field, type Read } from "../../facts/expressions.js";
import { MODULE } from "../../facts/facts.js";
import type { Syntax } from "../language.js";
import { FORMS } from "./forms.js";
import { prepare } from "./prepare.js";
import { statement } from "./statements.js";

function refine(declared: Declared, read: Read): Declared | undefined {
  const { kind, node, value, owner } = declared;
  // A constructor's parameter is a local too, so its field was captured by the type.
  if (node.type === "required_parameter" && kind === "field") {
    return { ...declared, name: field(node, "pattern") ?? declared.name };
  }
  if (kind === "local" || !value) return declared;
  if (value.type === "class")
    return { ...declared, kind: "class", owner: undefined, type: undefined };
  if (!/^(arrow_function|function_expression|generator_function)$/.test(value.type))
    return declared;
  if (node.type === "assignment_expression" && kind === "field")
    return { ...declared, value: undefined };
  const type = field(value, "return_type") ?? undefined;
  if (!owner) return { ...declared, type, kind: kind === "variable" ? "function" : "method" };
  const head = read(field(node, "left"))?.chain[0];
  if (head === MODULE) return { ...declared, type, kind: "function", owner: undefined };
  // Inside a function, `a.onload = …` sets a handler and defines nothing.
  return node.parent?.parent?.type === "program" || /\.prototype$/.test(owner.text)
    ? { ...declared, type }
    : undefined;
}

export const syntax: Syntax = {
  forms: FORMS,
  statement,
  refine,
  hoists: true,
  bindsDefinitions: true,
  freeNames: "nowhere",
  listsExports: true,
  isPublic: ({ name, signature }) => !name.startsWith("#") && !/^private\b/.test(signature),
  isDeclaration: ({ type }) => type.endsWith("_signature") && type !== "property_signature",
  prepare,
};
