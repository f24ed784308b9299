import type { Declaration } from "../../facts/captures.js";
import { childOfType, field, type Node } from "../../facts/node.js";
import { innerCallOf, unquoted } from "./forms.js";

/** The functions whose lambda takes their receiver, and those whose lambda takes one of its items. */
const TAKES_RECEIVER = /^(let|also|takeIf|takeUnless)$/;
const TAKES_ITEM =
  /^(forEach|onEach|map(NotNull)?|flatMap|filter(Not)?|find|any|all|none|count|(first|last|single)(OrNull)?|(sorted|group|associate|distinct)By|sortedByDescending|indexOfFirst|sumOf|partition|collect(Latest)?)$/;

function withContextualType(declared: Declaration, lambda: Node): Declaration {
  const call = lambda.parent?.type === "annotated_lambda" ? lambda.parent.parent : undefined;
  const callee = call && innerCallOf(call).firstNamedChild;
  if (callee?.type !== "navigation_expression") return declared;
  const [receiver, name] = [callee.firstNamedChild ?? undefined, callee.lastNamedChild?.text ?? ""];
  if (TAKES_RECEIVER.test(name)) return { ...declared, value: receiver };
  return TAKES_ITEM.test(name) ? { ...declared, items: receiver } : declared;
}

/** What `by lazy { … }` ends in, or the type in `by viewModels<Model>()`. */
function withDelegate(declared: Declaration): Declaration {
  const call = childOfType(declared.node, "property_delegate")?.firstNamedChild;
  const name = call?.firstNamedChild?.text ?? "";
  if (/^(viewModels?|activityViewModels|inject)$/.test(name))
    return { ...declared, type: childOfType(call, "type_arguments")?.firstNamedChild ?? undefined };
  const body = name === "lazy" ? call?.lastNamedChild?.lastNamedChild : undefined;
  return body?.namedChildCount === 1
    ? { ...declared, value: body.lastNamedChild ?? undefined }
    : declared;
}

export function refine(declared: Declaration): Declaration | undefined {
  const { kind, name, type, value } = declared;
  if (kind === "type" && name.type === "string_literal") return declared;
  if (type || value) return declared;
  if (kind === "variable") return withDelegate(declared);
  if (name.type === "{" && name.parent)
    return childOfType(name.parent, "->") ? undefined : withContextualType(declared, name.parent);
  const list = name.parent?.parent;
  const isSoleParameter = list?.type === "lambda_parameters" && list.namedChildCount === 1;
  return isSoleParameter && list.parent ? withContextualType(declared, list.parent) : declared;
}

export function nameOf(name: Node): string {
  if (name.type === "{") return "it";
  if (name.type === "object") return "(anonymous)";
  if (!name.type.endsWith("constructor")) return unquoted(name);
  const type = name.isNamed ? name.parent : name.parent?.parent?.parent;
  return unquoted((type && field(type, "name")) ?? name);
}

const BODIES = /^(function_body|(enum_)?class_body|block|=|getter|setter|property_delegate)$/;

export const headingEnd = (node: Node) =>
  node.children.find(({ type }) => BODIES.test(type))?.startIndex;
