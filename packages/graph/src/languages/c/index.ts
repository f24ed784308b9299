import type { Declaration } from "../../facts/captures.js";
import { at, type Form } from "../../facts/expressions.js";
import { MODULE } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import type { Language } from "../../resolve/language.js";
import query from "./facts.scm";
import { rules } from "./imports.js";

const forms: Record<string, Form> = {
  identifier: form.plainName,
  type_identifier: form.typeName,
  field_expression: form.member("argument", "field"),
  call_expression: form.call("function"),
  cast_expression: form.ofType("type"),
  pointer_expression: form.inner("argument"),
  parenthesized_expression: form.firstChild,
  type_descriptor: form.inner("type"),
  struct_specifier: form.inner("name"),
  union_specifier: form.inner("name"),
};

const MAX_NESTING = 20;
const TEST_MACRO = /^[A-Z_]{0,20}TEST[A-Z_]*\(\w+(,\s*\w+)?\)$/;

/** `TEST_F(Fixture, Name) { … }` defines a method, and `TEST(name) { … }` a function. */
function testCase(declared: Declaration): Declaration | undefined {
  const { kind, type, name: declarator } = declared;
  if (kind !== "function" || type || !TEST_MACRO.test(declarator.text)) return undefined;
  const [name, owner] = declarator.descendantsOfType("type_identifier").reverse();
  return name && { ...declared, name, owner, kind: owner ? "method" : "function" };
}

/** Finds the name inside pointers, arrays and parameter lists, and whether it names a function. */
function refine(declared: Declaration): Declaration | undefined {
  const test = testCase(declared);
  if (test) return test;
  let { name, value, owner } = declared;
  let isFunction = false;
  for (let depth = 0; depth < MAX_NESTING; depth++) {
    const { type } = name;
    let next: Node | null;
    if (type === "qualified_identifier") {
      owner = field(name, "scope") ?? owner;
      next = field(name, "name");
    } else if (type === "template_type" || type === "template_function") next = field(name, "name");
    else if (type.endsWith("_declarator")) {
      if (type === "init_declarator") value = field(name, "value") ?? undefined;
      // `(*f)(int)` is a pointer, and `*f(int)` a function: the innermost one says which.
      if (type !== "parenthesized_declarator") isFunction = type === "function_declarator";
      next = field(name, "declarator") ?? name.lastNamedChild;
    } else break;
    if (!next || type.startsWith("abstract_")) return undefined;
    name = next;
  }
  const { kind, node } = declared;
  // In a function, `Lock guard(mutex)` is an object.
  const isPrototype =
    isFunction &&
    (kind === "field" || (kind === "variable" && node.parent?.type !== "compound_statement"));
  const ownKind = isPrototype ? "function" : kind;
  const isMethod = ownKind === "function" && owner;
  return { ...declared, name, value, owner, kind: isMethod ? "method" : ownKind };
}

const blank = (found: string) => found.replace(/[^\n]/g, " ");

/** The halves of an `extern "C"` guard, and macros that stand for attributes: the grammars misread both. */
const ATTRIBUTE_MACROS = [
  /^#\s*if(?:def)?[^\n]{0,20}__cplusplus\)?\n(?:extern "C"\s{1,4}\{|\}[^\n]{0,60})\n#\s*endif/gm,
  /(?<=\b(?:class|struct) )[A-Z][A-Z0-9]*_[A-Z0-9_]+(?= +\w+(?: final)? *[:{\n])/g,
  /^(?:[A-Z][A-Z0-9]*_){1,4}(?:API|EXPORT|EXTERN|INLINE)(?= +[A-Za-z_])/gm,
  /(?<=(?:\w|\))\s{1,12})(?:[A-Z]{2,20}_){0,2}(?:GUARDED_BY|LOCKS_REQUIRED|LOCKS_EXCLUDED|(?:UN)?LOCK_FUNCTION)\([^()]{0,80}\)/g,
];

export const c: Language = {
  name: "c",
  dialects: [{ grammar: "c", extensions: ["c"], query }],
  syntax: {
    forms,
    refine,
    statement(node, out) {
      const path = field(node, "path");
      if (path) out.importAll(at(path, MODULE + path.text.slice(1, -1)));
    },
    hoists: false,
    bindsDefinitions: false,
    freeNames: "shared",
    prepare: (text) => [
      ATTRIBUTE_MACROS.reduce((done, pattern) => done.replace(pattern, blank), text),
    ],
    isPublic: ({ signature, parent }) =>
      Boolean(parent && parent.kind !== "namespace") || !/^(\w+ )?static\b/.test(signature),
    isDeclaration: ({ type }, signature, kind) =>
      type.endsWith("declaration") &&
      (kind === "function" || kind === "method" || /^extern\b/.test(signature)),
  },
  rules,
};
