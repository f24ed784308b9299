import {
  asDeclared,
  at,
  type Form,
  followedBy,
  memberOf,
  SELF,
  stringValue,
} from "../../facts/expressions.js";
import { BASE, CALL, INSTANCE, MODULE, STATIC } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language, Rules } from "../../resolve/language.js";
import { baseName, folderOf, joinPath, nearest } from "../../resolve/paths.js";
import query from "./facts.scm";

const forms: Record<string, Form> = {
  identifier: (node) => (node.text === "new" ? at(node, "new", CALL) : at(node, node.text)),
  constant: form.plainName,
  self: form.self,
  instance_variable: (node) => at(node, SELF, INSTANCE, node.text.slice(1)),
  scope_resolution(node, read) {
    const scope = field(node, "scope");
    return memberOf(scope ? read(scope) : at(node, MODULE), field(node, "name"));
  },
  call(node, read) {
    const [receiver, method] = [field(node, "receiver"), field(node, "method")];
    if (!receiver)
      return method?.type === "super" ? read(method) : followedBy(asDeclared(read(method)), CALL);
    const isSet = !field(node, "arguments") && node.nextSibling?.type === "=";
    return followedBy(
      memberOf(read(receiver), method, isSet ? `${method?.text}=` : method?.text),
      CALL,
    );
  },
  super(node) {
    let method = node.parent;
    while (method && !method.type.endsWith("method")) method = method.parent;
    const name = method && field(method, "name");
    return name ? at(node, SELF, INSTANCE, BASE, name.text, CALL) : undefined;
  },
  parenthesized_statements: form.lastChild,
};

function statement(node: Node, out: Statements): void {
  if (node.type === "identifier" && node.parent?.type === "body_statement")
    out.visibility(node.text === "public");
  const source = field(node, "arguments")?.lastNamedChild;
  const path = stringValue(source);
  const isRelative = field(node, "method")?.text === "require_relative";
  if (source && path) out.import(at(source, MODULE + (isRelative ? `./${path}` : path)));
}

const rules: Rules = {
  module(specifier, from, project) {
    if (specifier === "") return { namespace: "" };
    const file = specifier.replace(/(\.rb)?$/, ".rb");
    if (file.startsWith("./")) return project.moduleAmong([joinPath(folderOf(from), file)]);
    // The load path is not written down. By custom it holds `lib` and the tests' folder.
    const fitting = project
      .pathsNamed(baseName(file))
      .filter((path) =>
        ["lib", "test", "spec"].some((folder) => `/${path}`.endsWith(`/${folder}/${file}`)),
      );
    return project.moduleAmong(nearest(from, fitting));
  },
  hasGlobalNames: true,
  hasImplicitSelf: true,
  reopensClasses: true,
  // `extend` and `module_function` make one kind of method the other, and `attr_writer :a` defines `a=`.
  spellings: (name, isOnClass) => [
    ...(isOnClass ? [`${STATIC}.${name}`, name] : [name, `${STATIC}.${name}`]),
    ...(/\w=$/.test(name) ? [name.slice(0, -1)] : []),
  ],
  transparentMethods: ["dup", "clone", "freeze", "tap"],
  constructorName: "initialize",
};

export const ruby: Language = {
  name: "ruby",
  dialects: [{ grammar: "ruby", extensions: ["rb", "rake", "gemspec", "ru"], query }],
  syntax: {
    forms,
    statement,
    hoists: true,
    bindsDefinitions: false,
    freeNames: "shared",
    refine(declared) {
      const { kind, node } = declared;
      const isOnClass =
        kind === "method" &&
        (node.type === "singleton_method" || node.parent?.parent?.type === "singleton_class");
      return isOnClass ? { ...declared, qualifier: STATIC } : declared;
    },
    headingEnd: (node) =>
      (field(node, "parameters") ?? field(node, "superclass") ?? field(node, "name"))?.endIndex,
    nameOf: ({ text }) => text.replace(/^[:@]/, ""),
    isPublic: ({ signature }) => !signature.startsWith("@"),
    callsWithoutArguments: (name) => /^[a-z_]/.test(name),
  },
  rules,
  commentLine: /^\s*#/,
  calledImplicitly: /^to_s$/,
};
