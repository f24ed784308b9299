import type { Declaration } from "../../facts/captures.js";
import type { Read } from "../../facts/expressions.js";
import { field, type Node } from "../../facts/node.js";
import { basesOf, resultType, typeArgumentOf } from "./forms.js";

/** The methods whose first lambda takes one item of their receiver. */
const TAKES_ITEM =
  /^(Where|Select(Many)?|Any|All|(Long)?Count|(First|Last|Single)(OrDefault)?|(Order|Then)By(Descending)?|(Group|Distinct|Min|Max)By|Sum|Min|Max|Average|To(Dictionary|Lookup)|(Take|Skip)While|ForEach|Find(All|Index|Last)?|Exists|RemoveAll|Include|Property|Ignore|Has(Key|Index|One|Many|QueryFilter)|Owns(One|Many)|Setup(Get|Sequence)?|Verify)(Async)?$/;
/** Those of a validator, whose lambda takes the type argument of its base. */
const TAKES_SUBJECT = /^RuleFor(Each)?$/;

const areSole = new WeakMap<Node, boolean>();

/** The one namespace of a file is like a file-scoped one, so that its names do not depend on the style. */
export function isSoleNamespace(node: Node): boolean {
  const root = node.parent;
  if (root?.type !== "compilation_unit") return false;
  if (!areSole.has(root)) {
    const parts = root.namedChildren.filter(({ type }) => type.endsWith("_declaration"));
    areSole.set(root, parts.length === 1);
  }
  return areSole.get(root) === true;
}

function withContextualType(declared: Declaration, lambda: Node, read: Read): Declaration {
  const argument = lambda.parent;
  const call = argument?.previousNamedSibling ? undefined : argument?.parent?.parent;
  const callee = call?.type === "invocation_expression" ? field(call, "function") : null;
  if (callee?.type === "member_access_expression") {
    const items = field(callee, "expression") ?? undefined;
    if (!TAKES_ITEM.test(field(callee, "name")?.text ?? "")) return declared;
    const list = resultType(items, read);
    return list
      ? { ...declared, documentedType: { ...list, chain: list.chain.slice(0, -1) } }
      : { ...declared, items };
  }
  if (!callee || !TAKES_SUBJECT.test(callee.text)) return declared;
  let type = call?.parent;
  while (type && type.type !== "class_declaration" && type.type !== "lambda_expression")
    type = type.parent;
  return { ...declared, type: typeArgumentOf(basesOf(type)[0]) };
}

export function refine(declared: Declaration, read: Read): Declaration | undefined {
  const { kind, node, name, type, value } = declared;
  if (kind === "namespace") return isSoleNamespace(node) ? undefined : declared;
  if (name.type === "implicit_parameter" && name.parent)
    return withContextualType(declared, name.parent, read);
  if (type?.type !== "implicit_type") return declared;
  return { ...declared, type: undefined, documentedType: resultType(value, read) };
}
