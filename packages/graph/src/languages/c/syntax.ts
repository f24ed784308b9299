import type { Declared } from "../../facts/captures.js";
import {
  at,
  call,
  type Form,
  firstChild,
  inner,
  member,
  ofType,
  plainName,
  typeName,
} from "../../facts/expressions.js";
import { MODULE } from "../../facts/facts.js";
import type { Node } from "../../facts/node.js";
import { field } from "../../facts/node.js";
import type { Syntax } from "../../facts/syntax.js";

const forms: Record<string, Form> = {
  identifier: plainName,
  type_identifier: typeName,
  field_expression: member("argument", "field"),
  call_expression: call("function"),
  cast_expression: ofType("type"),
  pointer_expression: inner("argument"),
  parenthesized_expression: firstChild,
  type_descriptor: inner("type"),
  struct_specifier: inner("name"),
  union_specifier: inner("name"),
};

const MAX_NESTING = 20;

/** `TEST_F(Fixture, Name) { … }` defines a method, and `TEST(name) { … }` a function. */
function testCase(declared: Declared): Declared | undefined {
  const { kind, type, name: declarator } = declared;
  if (
    kind !== "function" ||
    type ||
    !/^[A-Z_]{0,20}TEST[A-Z_]*\(\w+(,\s*\w+)?\)$/.test(declarator.text)
  )
    return undefined;
  const [name, owner] = declarator.descendantsOfType("type_identifier").reverse();
  return name && { ...declared, name, owner, kind: owner ? "method" : "function" };
}

/** Finds the name inside pointers, arrays and parameter lists, and whether it names a function. */
function refine(declared: Declared): Declared | undefined {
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
  return {
    ...declared,
    name,
    value,
    owner,
    kind: ownKind === "function" && owner ? "method" : ownKind,
  };
}

const blank = (found: string) => found.replace(/[^\n]/g, " ");

/** The halves of an `extern "C"` guard, and macros that stand for attributes: the grammars misread both. */
const ATTRIBUTE_MACROS = [
  /^#\s*if(?:def)?[^\n]{0,20}__cplusplus\)?\n(?:extern "C"\s{1,4}\{|\}[^\n]{0,60})\n#\s*endif/gm,
  /(?<=\b(?:class|struct) )[A-Z][A-Z0-9]*_[A-Z0-9_]+(?= +\w+(?: final)? *[:{\n])/g,
  /^(?:[A-Z][A-Z0-9]*_){1,4}(?:API|EXPORT|EXTERN|INLINE)(?= +[A-Za-z_])/gm,
  /(?<=(?:\w|\))\s{1,12})(?:[A-Z]{2,20}_){0,2}(?:GUARDED_BY|LOCKS_REQUIRED|LOCKS_EXCLUDED|(?:UN)?LOCK_FUNCTION)\([^()]{0,80}\)/g,
];

export const syntax: Syntax = {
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
};
