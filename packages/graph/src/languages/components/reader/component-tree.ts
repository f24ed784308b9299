// Finds the parts of a component in the syntax tree of its translation.

import { field, type Node } from "../../../facts/node.js";
import { namesDeclaredBy } from "../../typescript/statements.js";

/** The qualified name of the type of a component's one parameter. */
export const PROPS_TYPE = "default{0}";

/** The parts of what `CodeWriter.component` wrote, unless an error in a script swallowed them. */
export function componentIn(root: Node): { propsType: Node; markup: Node } | undefined {
  const written = root.lastChild?.type === "export_statement" ? root.lastChild.lastChild : null;
  const [parameters, markup] = written?.namedChildren ?? [];
  const [propsType] = parameters?.descendantsOfType("object_type") ?? [];
  return propsType && markup && { propsType, markup };
}

/** Whether `CodeWriter.tag` wrote a call: its arguments are on a line of their own. */
export const isTag = (call: Node | null) =>
  call?.type === "call_expression" && /^[^\s(]+\n\(\{\n/.test(call.text);

export const isCallOf = (node: Node | null | undefined, name: string): node is Node =>
  node?.type === "call_expression" && node.firstChild?.text === name;

/** The statements of the scripts, with a declaration in place of its `export`. */
export const statementsOf = (root: Node) =>
  root.namedChildren.map((each) => field(each, "declaration") ?? each);

export const declaratorsOf = (root: Node) =>
  statementsOf(root)
    .flatMap((each) => each.namedChildren)
    .filter(({ type }) => type === "variable_declarator");

const topNames = new WeakMap<Node, Set<string>>();

/** The names that the scripts import or declare. */
export function namesAtTop(root: Node): Set<string> {
  const namesIn = (statement: Node) =>
    statement.type === "import_statement"
      ? statement
          .descendantsOfType("identifier")
          .filter(({ nextSibling }) => nextSibling?.type !== "as")
      : namesDeclaredBy(statement);
  const names =
    topNames.get(root) ??
    new Set(
      statementsOf(root)
        .flatMap(namesIn)
        .map(({ text }) => text),
    );
  topNames.set(root, names);
  return names;
}
