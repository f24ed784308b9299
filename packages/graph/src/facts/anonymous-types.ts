import type { Binder } from "./binder.js";
import { at, DECLARED, type Expression, type Form, type Read } from "./expressions.js";
import { CALL, type Definition, OWN, UNKNOWN } from "./facts.js";
import type { Node } from "./node.js";
import type { AnonymousMember, AnonymousType, Shapes } from "./shapes.js";
import { signatureOf } from "./signature.js";

const nameOf = (node: Node) => `{${node.id}}`;

/** Reads an inline type as a generated name, which no identifier can equal. */
export const anonymousType: Form = (node) => at(node, DECLARED + nameOf(node));

/** Makes definitions of such types. It binds their names, so it has to run before values are set. */
export function defineAnonymous(
  types: AnonymousType[],
  { scopes, definitions, startingAt }: Binder,
  { shapes, read, text }: { shapes: Shapes; read: Read; text: string },
): Definition[] {
  let next = definitions.length;
  const indexes = types.map(({ node, members = [] }) => {
    const index = next;
    scopes.bindConstant(nameOf(node), at(node, OWN + index), scopes.top);
    next += 1 + members.length;
    return index;
  });
  const chainOf = (expression: Expression | undefined) =>
    expression ? scopes.chainOf(expression) : [UNKNOWN];
  const common = (node: Node) => ({
    signature: signatureOf(text, node.startIndex, node.endIndex, true),
    startLine: node.row + 1,
    endLine: node.endRow + 1,
    exported: false,
    isLocal: true as const,
  });
  const written = ({ value, type, isRequired }: AnonymousMember) => ({
    value: chainOf(value),
    type,
    isRequired: isRequired || undefined,
  });
  /** A literal's member is known by its name alone, so that editing its value changes no heading. */
  const inferred = ({ name, value, code }: AnonymousMember): Partial<Definition> => {
    const [head = "", step] = chainOf(value);
    const own = head[0] === OWN && !step ? Number(head.slice(1)) : undefined;
    const index = (code ? startingAt.get(code.startIndex) : own) ?? -1;
    const { parameters, signature, isAsync, result, type } = definitions[index] ?? {};
    if (!parameters) return { signature: name };
    const held = [OWN + index, CALL];
    return { kind: "method", signature, parameters, isAsync, result, type, value: held };
  };
  const counts = new Map<number, number>();
  return types.flatMap((each, order): Definition[] => {
    const { node, members = [], bases, isUnion, isInferred, isAssertion, signature } = each;
    const { within } = scopes.at(node.startIndex);
    const count = counts.get(within) ?? 0;
    counts.set(within, count + 1);
    // Counted within its holder, so that it is the same type after an edit elsewhere.
    const qualified = `${definitions[within]?.qualified ?? ""}{${count}}`;
    const type: Definition = {
      ...common(node),
      name: "",
      qualified,
      kind: signature ? "function" : isAssertion ? "struct" : "interface",
      parent: within < 0 ? undefined : within,
      bases: bases?.map(chainOf),
      ...(isInferred && { signature: "" }),
      isUnion,
      isInferred,
      superclasses: isAssertion && [chainOf(bases?.[0])],
      ...(signature && {
        value: chainOf(signature.returns),
        parameters: shapes.parameters(node, undefined, false),
        parameterTypes: shapes.parameterTypes?.(node, undefined, read).map(chainOf),
      }),
    };
    return [
      type,
      ...members.map(
        (member): Definition => ({
          ...common(member.node),
          name: member.name,
          qualified: `${qualified}.${member.name}`,
          kind: "field",
          parent: indexes[order],
          ...(isInferred ? inferred : written)(member),
        }),
      ),
    ];
  });
}
