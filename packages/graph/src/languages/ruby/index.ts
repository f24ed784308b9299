import { at, stringValue } from "../../facts/expressions.js";
import { MODULE, STATIC } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language, Rules } from "../../resolve/language.js";
import { listMethods } from "../../resolve/list-methods.js";
import { baseName, folderOf, joinPath, nearest } from "../../resolve/paths.js";
import { refine, symbolName } from "./declarations.js";
import query from "./facts.scm";
import { forms } from "./forms.js";
import { isOwnDefinition, references } from "./references.js";
import { shapes } from "./shapes.js";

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
  nestsNamespaces: true,
  spellings(name, isOnClass, { definition }) {
    if (!/^[a-z_]/.test(name)) return [name];
    // `attr_writer :a` defines `a=`.
    const names = name.endsWith("=") ? [name, name.slice(0, -1)] : [name];
    if (!isOnClass) return names;
    // `extend` and `module_function` make a module's methods those of a class.
    const prefixes = [`${STATIC}.`, ...(definition.kind === "class" ? [] : ["ClassMethods.", ""])];
    return prefixes.flatMap((prefix) => names.map((each) => prefix + each));
  },
  classMethods: listMethods(
    `find find_by find_by! first first! last take create create! build find_or_create_by
     find_or_create_by! find_or_initialize_by instance`,
    "all where order reorder limit offset includes joins left_joins preload eager_load distinct unscoped",
  ),
  transparentMethods: ["dup", "clone", "freeze", "tap", "reload"],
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
    shapes,
    refine,
    headingEnd: (node) =>
      node.type === "simple_symbol"
        ? node.endIndex
        : (field(node, "parameters") ?? field(node, "superclass") ?? field(node, "name"))?.endIndex,
    nameOf: symbolName,
    isPublic: ({ signature }) => !signature.startsWith("@"),
    callsWithoutArguments: (name) => /^[a-z_]/.test(name),
  },
  rules,
  references,
  isOwnDefinition,
  // A writer is spelled with a space before its `=`.
  otherSpellings: ({ name, signature }) =>
    name.endsWith("=") ? [name.slice(0, -1)] : signature === `:${name}` ? [`${name}=`] : [],
  usedFrom: ["erb", "haml", "slim", "jbuilder", "builder"],
  commentLine: /^\s*#/,
  calledImplicitly: /^to_s$/,
};
