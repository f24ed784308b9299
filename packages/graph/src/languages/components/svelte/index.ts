import type { Declaration } from "../../../facts/captures.js";
import type { Read } from "../../../facts/expressions.js";
import { field, type Node } from "../../../facts/node.js";
import { type AnonymousMember, itemsOf } from "../../../facts/shapes.js";
import { typeIn } from "../../../resolve/absence.js";
import { hasWord } from "../../../resolve/word-pattern.js";
import { valueOfType } from "../../typescript/contextual-types.js";
import { newCode } from "../../typescript/new-code.js";
import { refine } from "../../typescript/refine.js";
import { namesDeclaredBy } from "../../typescript/statements.js";
import type { Framework } from "../reader/component-language.js";
import { declaratorsOf, isCallOf, namesAtTop } from "../reader/component-tree.js";
import { INSTANCE_MARK, translateSvelte } from "./translate.js";

export const svelte: Framework = {
  name: "svelte",
  translate: translateSvelte,
  syntax: { refine: (declared, read) => reactiveVariable(declared) ?? refine(declared, read) },
  propsOf(root, read) {
    const taken = declaratorsOf(root).find((each) => isCallOf(field(each, "value"), "$props"));
    if (!taken) {
      const all = root.namedChildren;
      const own = all.slice(all.findIndex(({ text }) => text === INSTANCE_MARK));
      return { members: own.flatMap((each) => exportedBy(each, read)) };
    }
    const [pattern, type] = [field(taken, "name"), field(taken, "type")];
    const listed = pattern?.type === "object_pattern" ? itemsOf(pattern) : undefined;
    const members = listed?.flatMap(takenBy) ?? [];
    if (!type) return { members, bases: listed ? undefined : [undefined] };
    return { bases: [read(type)] };
  },
  references: {
    newCode: {
      ...newCode,
      spells: (line, name) => hasWord(line, `$${name}`),
      // Nothing falls through in Svelte, so a prop that is not declared is a mistake.
      mayBeImplied: (use) =>
        !(use.isKey && typeIn(use.holder)?.file.path.endsWith(".svelte")) &&
        newCode.mayBeImplied?.(use) === true,
    },
  },
  takesUndeclared: (text, prop) =>
    prop === "children" ||
    /\$\$(restProps|props)\b|\.\.\.[\w$]+,?\s*\}[\s\S]{0,2000}?=\s*\$props\(/.test(
      text.replace(/(?<!:)\/\/.*/g, ""),
    ),
};

/** `$: total = a + b` declares `total`, if nothing else does. */
function reactiveVariable(declared: Declaration): Declaration | undefined {
  const { node } = declared;
  const [name, labelled] = [node.firstChild, node.parent?.parent];
  const isReactive =
    node.type === "assignment_expression" &&
    labelled?.type === "labeled_statement" &&
    labelled.firstChild?.text === "$";
  if (!isReactive || name?.type !== "identifier" || labelled.parent?.type !== "program")
    return undefined;
  if (name.text[0] === "$" || namesAtTop(labelled.parent).has(name.text)) return undefined;
  return { ...declared, kind: "variable", name, value: field(node, "right") ?? undefined };
}

/** `export let` declares a prop. What else is exported can be bound, and need not be. */
function exportedBy(statement: Node, read: Read): AnonymousMember[] {
  if (statement.type !== "export_statement") return [];
  const declaration = field(statement, "declaration");
  const names = declaration
    ? namesDeclaredBy(declaration)
    : statement.descendantsOfType("export_specifier").flatMap((each) => each.lastNamedChild ?? []);
  const isProp = /^(let|var)$/.test(declaration?.firstChild?.type ?? "");
  return names.map((name) => {
    const node = name.parent ?? name;
    const isDeclarator = node.type === "variable_declarator";
    const type = isDeclarator ? field(node, "type") : null;
    const isRequired =
      isProp && type !== null && !field(node, "value") && !/\b(undefined|any)\b/.test(type.text);
    return { node, name: name.text, value: valueOfType(type, read), isRequired };
  });
}

/** With no type, nothing tells that a prop is required. */
function takenBy(node: Node): AnonymousMember[] {
  const key = field(node, "key") ?? field(node, "left") ?? node;
  const name = key.text.replace(/^["']|["']$/g, "");
  return node.type === "rest_pattern" ? [] : [{ node, name, value: undefined }];
}
