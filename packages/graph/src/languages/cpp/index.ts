import {
  asDeclared,
  at,
  call,
  construction,
  type Form,
  followedBy,
  generic,
  inner,
  plainName,
  self,
  typeName,
} from "../../facts/expressions.js";
import { CALL, MODULE, NEW } from "../../facts/facts.js";
import type { Node } from "../../facts/node.js";
import { field } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language } from "../../resolve/language.js";
import { c, cQuery } from "../c/index.js";
import query from "./facts.scm";

const POINTERS = ["unique_ptr", "shared_ptr", "optional"];

const forms: Record<string, Form> = {
  ...c.syntax.forms,
  namespace_identifier: typeName,
  field_identifier: plainName,
  this: self,
  qualified_identifier(node, read) {
    const [scope, name] = [field(node, "scope"), field(node, "name")];
    const [start, rest] = [scope ? asDeclared(read(scope)) : at(node, MODULE), read(name)];
    // In `std::unique_ptr<A>`, the scope is not that of `A`.
    if (scope?.text === "std" && name?.type.startsWith("template_")) return rest;
    return (
      start &&
      rest && {
        ...rest,
        chain: [...start.chain, ...rest.chain.map((step) => step.replace(/^:/, ""))],
      }
    );
  },
  template_type: generic(POINTERS),
  template_function: inner("name"),
  // The grammar reads `A a(f())` as a function that takes a function.
  parameter_declaration: call("type"),
  new_expression: construction("type"),
  call_expression(node, read) {
    const callee = field(node, "function");
    const isFactory = /^(std::)?(make_(unique|shared)|\w+_cast)</.test(
      callee?.text.slice(0, 30) ?? "",
    );
    const type = isFactory ? callee?.descendantsOfType("type_descriptor")[0] : undefined;
    return type
      ? followedBy(read(type), callee?.text.includes("make_") ? NEW : "{}")
      : followedBy(read(callee), CALL);
  },
};

function statement(node: Node, out: Statements): void {
  if (node.type === "preproc_include") {
    c.syntax.statement(node, out);
    return;
  }
  const target = node.lastNamedChild;
  const parts = target?.text.split("::").map((part) => part.trim()) ?? [];
  if (!target) return;
  const value = at(target, ...(parts[0] === "" ? [MODULE, ...parts.slice(1)] : parts));
  if (/^using\s+namespace\b/.test(node.text)) out.importAll(value);
  // In a class, `using Base::f` adds overloads and hides none.
  else if (node.parent?.type !== "field_declaration_list")
    out.import(value, field(node, "name")?.text ?? parts.at(-1));
}

export const cpp: Language = {
  name: "cpp",
  // A `.h` file may be either language, and this grammar reads nearly all of C.
  dialects: [
    {
      grammar: "cpp",
      extensions: ["cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "inl", "ipp"],
      query: cQuery + query,
    },
  ],
  syntax: {
    ...c.syntax,
    forms,
    statement,
    nameOf: ({ text }) => text.replace(/(?:(?<!\s)\s+)?::\s*/g, "."),
  },
  rules: c.rules,
};
