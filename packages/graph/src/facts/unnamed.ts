import type { Defined } from "./definitions.js";
import { at, DECLARED, type Expression, type Form, type Read } from "./expressions.js";
import { type Definition, OWN, UNKNOWN } from "./facts.js";
import type { Node } from "./node.js";
import type { Shapes, UnnamedType } from "./shapes.js";
import { signatureOf } from "./signature.js";

const nameOf = (node: Node) => `{${node.id}}`;

/** Reads a type that is written in place as a name that no code can spell. */
export const unnamedHead: Form = (node) => at(node, DECLARED + nameOf(node));

/** Makes definitions of such types. It binds their names, so it has to run before values are set. */
export function defineUnnamed(
  types: UnnamedType[],
  { scopes, definitions }: Defined,
  { shapes, read, text }: { shapes: Shapes; read: Read; text: string },
): Definition[] {
  let next = definitions.length;
  const indexes = types.map(({ node, members = [] }) => {
    const value = at(node, OWN + next);
    scopes.bind(nameOf(node), {
      isVariable: false,
      from: 0,
      value,
      isTyped: false,
      scope: scopes.top,
    });
    next += 1 + members.length;
    return next - 1 - members.length;
  });
  const chainOf = (expression: Expression | undefined) =>
    expression ? scopes.chainOf(expression) : [UNKNOWN];
  const placed = (node: Node) => ({
    signature: signatureOf(text, node.startIndex, node.endIndex, true),
    startLine: node.row + 1,
    endLine: node.endRow + 1,
    exported: false,
    isLocal: true as const,
  });
  const counts = new Map<number, number>();
  return types.flatMap(({ node, members = [], bases, isUnion, signature }, order): Definition[] => {
    const { within } = scopes.at(node.startIndex);
    const count = counts.get(within) ?? 0;
    counts.set(within, count + 1);
    // Counted within its holder, so that it is the same type after an edit elsewhere.
    const qualified = `${definitions[within]?.qualified ?? ""}{${count}}`;
    const type: Definition = {
      ...placed(node),
      name: "",
      qualified,
      kind: signature ? "function" : "interface",
      parent: within < 0 ? undefined : within,
      bases: bases?.map(chainOf),
      isUnion,
      ...(signature && {
        value: chainOf(signature.gives),
        parameters: shapes.parameters(node, undefined, false),
        takes: shapes.takes?.(node, undefined, read).map(chainOf),
      }),
    };
    return [
      type,
      ...members.map(
        ({ node, name, holds }): Definition => ({
          ...placed(node),
          name,
          qualified: `${qualified}.${name}`,
          kind: "field",
          parent: indexes[order],
          value: chainOf(holds),
        }),
      ),
    ];
  });
}
