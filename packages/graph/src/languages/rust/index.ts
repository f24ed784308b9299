import {
  asDeclared,
  at,
  type Expression,
  type Form,
  followedBy,
  memberOf,
  SELF,
} from "../../facts/expressions.js";
import { CALL, MODULE } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language } from "../../resolve/language.js";
import query from "./facts.scm";
import { rules } from "./imports.js";
import { references } from "./references.js";
import { shapes } from "./shapes.js";

const orSelf =
  (otherwise: Form): Form =>
  (node, read) =>
    node.text === "Self" ? at(node, SELF) : otherwise(node, read);

const path: Form = (node, read) => {
  const [start, name] = [field(node, "path"), field(node, "name")];
  if (!start) return name ? form.typeName(name, read) : undefined;
  // In a path, `self` is the module.
  return memberOf(start.type === "self" ? at(start, "self") : asDeclared(read(start)), name);
};

const forms: Record<string, Form> = {
  identifier: orSelf(form.plainName),
  type_identifier: orSelf(form.typeName),
  crate: form.plainName,
  super: form.plainName,
  self: form.self,
  scoped_identifier: path,
  scoped_type_identifier: path,
  field_expression: form.member("value", "field"),
  call_expression: form.call("function"),
  macro_invocation: (node, read) => followedBy(asDeclared(read(field(node, "macro"))), CALL),
  struct_expression: form.ofType("name"),
  generic_function: form.inner("function"),
  generic_type_with_turbofish: form.inner("type"),
  generic_type: form.generic(
    ["Box", "Rc", "Arc", "Option", "Result", "Pin", "RefCell", "Mutex", "RwLock", "Cow"],
    ["Vec", "VecDeque"],
  ),
  array_type: form.listOf(form.inner("element")),
  index_expression: form.itemOf(form.firstChild),
  reference_type: form.inner("type"),
  reference_expression: form.inner("value"),
  dynamic_type: form.inner("trait"),
  abstract_type: form.inner("trait"),
  try_expression: form.firstChild,
  await_expression: form.firstChild,
  parenthesized_expression: form.firstChild,
};

function statement(node: Node, out: Statements): void {
  for (const each of node.descendantsOfType("identifier")) out.ignore(each);
  const name = field(node, "name");
  if (node.type === "use_declaration") readUse(field(node, "argument"), [], out, 0);
  else if (name && node.type === "mod_item") {
    const file = /^#\[path\s*=\s*"([^"]+)"/.exec(
      node.previousNamedSibling?.text.slice(0, 300) ?? "",
    )?.[1];
    out.import(at(name, MODULE + (file ?? name.text)), name.text);
  } else if (name && field(node, "alias"))
    out.import(at(name, name.text), field(node, "alias")?.text);
}

const MAX_NESTING = 16;

function readUse(node: Node | null, prefix: string[], out: Statements, depth: number): void {
  if (!node || depth > MAX_NESTING || node.type.endsWith("comment")) return;
  const pathOf = (part: Node | null): Expression => {
    const steps = (part?.text ?? "")
      .split("::")
      .map((step) => step.trim())
      .filter(Boolean);
    const chain = [...prefix, ...steps].filter((step, index) => step !== "self" || index === 0);
    return asDeclared(at(part?.lastNamedChild ?? part ?? node, ...chain)) as Expression;
  };
  if (node.type === "use_list") {
    for (const item of node.namedChildren) readUse(item, prefix, out, depth + 1);
  } else if (node.type === "scoped_use_list") {
    readUse(field(node, "list"), pathOf(field(node, "path")).chain, out, depth + 1);
  } else if (node.type === "use_wildcard") out.importAll(pathOf(node.firstNamedChild));
  else {
    const value = pathOf(field(node, "alias") ? field(node, "path") : node);
    out.import(value, field(node, "alias")?.text ?? value.chain.at(-1)?.replace(":", ""));
  }
}

/** The grammar leaves a macro's arguments unread. Most are expressions, as in a call, and these always. */
const CALL_LIKE =
  /\b((?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|format|write(?:ln)?|panic|dbg|bail|ensure|trace|debug|info|warn|error)!(?=\()/g;

export const rust: Language = {
  name: "rust",
  dialects: [{ grammar: "rust", extensions: ["rs"], query }],
  syntax: {
    forms,
    statement,
    shapes,
    hoists: false,
    bindsDefinitions: true,
    freeNames: "shared",
    exportsImports: true,
    prepare: (text) => [
      text.replace(/(?<=\w)!(?=\()/g, " ").replaceAll("vec![", "    ["),
      text.replace(CALL_LIKE, "$1 "),
    ],
    refine(declared) {
      if (declared.kind !== "extension") return declared;
      const [name] = declared.type?.descendantsOfType(["type_identifier", "primitive_type"]) ?? [];
      return name && { ...declared, name, usesName: true };
    },
    isPublic: ({ kind, signature, parent }) =>
      /^pub\b/.test(signature) ||
      kind === "extension" ||
      parent?.kind === "trait" ||
      parent?.kind === "enum" ||
      /^impl\b.* for /.test(parent?.signature ?? ""),
    isDeclaration: ({ type }) => type === "function_signature_item",
  },
  rules,
  references,
  inlineTests: /(^|\.)tests?\./,
  moduleWord: (path) => /([^/]+)\/mod\.rs$/.exec(path)?.[1],
};
