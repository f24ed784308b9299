import { asDeclared, at, type Form, followedBy } from "../../facts/expressions.js";
import { CALL, INSTANCE, MODULE, NEW } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language } from "../../resolve/language.js";
import cQuery from "../c/facts.scm";
import { c } from "../c/index.js";
import query from "./facts.scm";

const POINTERS = ["unique_ptr", "shared_ptr", "optional"];

const forms: Record<string, Form> = {
  ...c.syntax.forms,
  namespace_identifier: form.typeName,
  field_identifier: form.plainName,
  this: form.self,
  qualified_identifier(node, read) {
    const [scope, name] = [field(node, "scope"), field(node, "name")];
    const [start, rest] = [scope ? asDeclared(read(scope)) : at(node, MODULE), read(name)];
    // In `std::unique_ptr<A>`, the scope is not that of `A`.
    if (scope?.text === "std" && name?.type.startsWith("template_")) return rest;
    if (!start || !rest) return undefined;
    const steps = rest.chain.map((step) => step.replace(/^:/, ""));
    return { ...rest, chain: [...start.chain, ...steps] };
  },
  template_type: form.generic(POINTERS),
  template_function: form.inner("name"),
  // The grammar reads `A a(f())` as a function that takes a function.
  parameter_declaration: form.call("type"),
  new_expression: form.construction("type"),
  call_expression(node, read) {
    const callee = field(node, "function");
    const isFactory = /^(std::)?(make_(unique|shared)|\w+_cast)</.test(
      callee?.text.slice(0, 30) ?? "",
    );
    const type = isFactory ? callee?.descendantsOfType("type_descriptor")[0] : undefined;
    return type
      ? followedBy(read(type), callee?.text.includes("make_") ? NEW : INSTANCE)
      : followedBy(read(callee), CALL);
  },
};

function statement(node: Node, out: Statements): void {
  if (node.type === "preproc_include") {
    c.syntax.statement(node, out);
    return;
  }
  const target = node.lastNamedChild;
  if (!target) return;
  const parts = target.text.split("::").map((part) => part.trim());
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
