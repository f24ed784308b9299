import type { Declaration } from "../../facts/captures.js";
import {
  at,
  type Expression,
  type Form,
  followedBy,
  type Read,
  stringValue,
} from "../../facts/expressions.js";
import { CALL, INSTANCE, ITEM, MODULE } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import { callShape, itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language } from "../../resolve/language.js";
import { baseName, folderOf } from "../../resolve/paths.js";
import query from "./facts.scm";
import { references, rules } from "./rules.js";

const forms: Record<string, Form> = {
  identifier: form.plainName,
  package_identifier: form.typeName,
  type_identifier: form.typeName,
  selector_expression: form.member("operand", "field"),
  qualified_type: form.member("package", "name"),
  call_expression(node, read) {
    const callee = field(node, "function");
    if (callee?.text === "new")
      return followedBy(read(field(node, "arguments")?.firstNamedChild), INSTANCE);
    // `f[T](x)` reads as a call of an element.
    return callee?.type === "index_expression"
      ? followedBy(read(field(callee, "operand")), CALL)
      : form.call("function")(node, read);
  },
  type_conversion_expression: form.call("type"),
  composite_literal: form.ofType("type"),
  type_assertion_expression: form.ofType("type"),
  unary_expression: (node, read) =>
    /^[&*]/.test(node.text) ? read(field(node, "operand")) : undefined,
  parenthesized_expression: form.firstChild,
  slice_type: form.listOf(form.inner("element")),
  array_type: form.listOf(form.inner("element")),
  map_type: form.listOf(form.inner("value")),
  index_expression: form.itemOf(form.inner("operand")),
  pointer_type: form.firstChild,
  generic_type: form.inner("type"),
  // Of several results, the first is the value and the rest are an error or a flag.
  parameter_list: form.firstChild,
  parameter_declaration: form.inner("type"),
};

function statement(node: Node, out: Statements): void {
  if (node.type === "package_clause") {
    out.namespace(node.lastNamedChild?.text ?? "");
    return;
  }
  const source = field(node, "path");
  const path = stringValue(source);
  if (!source || !path) return;
  const alias = field(node, "name")?.text;
  const usual = /([^/]+?)(?:[./]v\d+)?$/.exec(path)?.[1]?.replace(/^go-|[-.]go$/, "");
  if (alias === ".") out.importAll(at(source, MODULE + path));
  else out.import(at(source, MODULE + path), alias ?? usual);
}

/** An embedded type is a base, and a field of its own name that holds none of the struct's uses. */
function refine(declared: Declaration): Declaration | undefined {
  // `var _ I = T{}` only asserts a type, and `_` elsewhere is no use of it.
  if (declared.kind === "variable" && declared.name.text === "_") return undefined;
  return declared.kind === "field" && !field(declared.node, "name")
    ? { ...declared, usesName: true }
    : declared;
}

const MAX_DEPTH = 8;

/** The keys of a literal, and of the items in it that leave out their type. */
function keysIn(body: Node | null, value: Expression | undefined, depth: number): Expression[] {
  if (body?.type !== "literal_value" || !value || depth > MAX_DEPTH) return [];
  return body.namedChildren.flatMap((item) => {
    const key = field(item, "key")?.firstChild;
    const inner = keysIn(
      (field(item, "value") ?? item).firstChild,
      followedBy(value, ITEM),
      depth + 1,
    );
    if (key?.type !== "identifier") return inner;
    return [{ chain: [...value.chain, key.text], at: value.at, row: key.row }, ...inner];
  });
}

const keys = (root: Node, read: Read) =>
  root
    .descendantsOfType("composite_literal")
    .flatMap((literal) => keysIn(field(literal, "body"), read(literal), 0));

const shapes: Shapes = {
  keys,
  parameters(definition) {
    const list = itemsOf(field(definition, "parameters"))?.flatMap((node) => {
      const kind = node.type === "variadic_parameter_declaration" ? "rest" : "plain";
      const names = node.childrenForFieldName("name").filter(({ isNamed }) => isNamed);
      return (names.length > 0 ? names : [node]).map(
        ({ text }): Parameter => ({ name: text, kind }),
      );
    });
    return list && { list };
  },
  call(node) {
    const items = itemsOf(field(node, "arguments"));
    // `f(g())` passes all the results of `g`.
    const isOpen =
      items?.some(({ type }) => type === "variadic_argument") ||
      (items?.length === 1 && items[0]?.type === "call_expression");
    return items && !isOpen ? callShape(node, items) : undefined;
  },
};

export const go: Language = {
  name: "go",
  dialects: [{ grammar: "go", extensions: ["go"], query }],
  syntax: {
    forms,
    statement,
    shapes,
    hoists: false,
    bindsDefinitions: true,
    freeNames: "shared",
    isPublic: ({ name }) => /^\p{Lu}/u.test(name),
    refine,
  },
  rules,
  references,
  moduleWord: (path) => baseName(folderOf(path)),
  calledImplicitly: /^(String|Error|Unwrap|(Un)?[mM]arshal\w+|ServeHTTP|Len|Less|Swap)$/,
};
