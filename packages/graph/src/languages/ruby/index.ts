import type { Node } from "web-tree-sitter";
import {
  asDeclared,
  at,
  type Form,
  field,
  followedBy,
  lastChild,
  memberOf,
  plainName,
  SELF,
  self,
  stringValue,
} from "../../facts/expressions.js";
import { CALL, INSTANCE, MODULE } from "../../facts/facts.js";
import { baseName, folderOf, joinPath, nearest } from "../../resolve/paths.js";
import type { Language, Rules, Statements } from "../language.js";
import query from "./facts.scm";

const forms: Record<string, Form> = {
  identifier: plainName,
  constant: plainName,
  self,
  instance_variable: (node) => at(node, SELF, INSTANCE, node.text.slice(1)),
  scope_resolution(node, read) {
    const scope = field(node, "scope");
    return memberOf(scope ? read(scope) : at(node, MODULE), field(node, "name"));
  },
  call(node, read) {
    const [receiver, method] = [field(node, "receiver"), field(node, "method")];
    return followedBy(receiver ? memberOf(read(receiver), method) : asDeclared(read(method)), CALL);
  },
  parenthesized_statements: lastChild,
};

function statement(node: Node, out: Statements): void {
  const source = field(node, "arguments")?.lastNamedChild;
  const path = stringValue(source);
  const isRelative = field(node, "method")?.text === "require_relative";
  if (source && path) out.import(at(source, MODULE + (isRelative ? `./${path}` : path)));
}

const rules: Rules = {
  module(specifier, from, project) {
    if (specifier === "") return { namespace: "" };
    const file = specifier.replace(/(\.rb)?$/, ".rb");
    if (file.startsWith("./")) {
      const module = joinPath(folderOf(from), file);
      return project.has(module) ? { module } : undefined;
    }
    // The load path is not written down. By custom it holds `lib` and the tests' folder.
    const fitting = project
      .pathsNamed(baseName(file))
      .filter((path) =>
        ["lib", "test", "spec"].some((folder) => `/${path}`.endsWith(`/${folder}/${file}`)),
      );
    const [module] = nearest(from, fitting, (path) => path);
    return module ? { module } : undefined;
  },
  hasGlobalNames: true,
  hasImplicitSelf: true,
  reopensClasses: true,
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
    nameOf: ({ text }) => text.replace(/^[:@]/, ""),
    isPublic: ({ signature }) => !signature.startsWith("@"),
    callsWithoutArguments: (name) => /^[a-z_]/.test(name),
  },
  rules,
};
