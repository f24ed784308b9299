import { childOfType, field, type Node } from "../../facts/node.js";
import type { Statements, Syntax } from "../../facts/syntax.js";
import type { Language, Rules } from "../../resolve/language.js";
import { listMethods } from "../../resolve/list-methods.js";
import { isSoleNamespace, refine } from "./declarations.js";
import query from "./facts.scm";
import { forms } from "./forms.js";
import { references } from "./references.js";
import { receiverParameterOf, shapes } from "./shapes.js";
import { implicitImports, readUsing } from "./usings.js";

function statement(node: Node, out: Statements): void {
  if (node.type === "using_directive") readUsing(node, out);
  else if (node.type.endsWith("namespace_declaration")) {
    const name = field(node, "name");
    for (const part of name?.descendantsOfType("identifier") ?? []) out.ignore(part);
    if (name && (!field(node, "body") || isSoleNamespace(node))) out.namespace(name.text);
  } else {
    const parameter =
      receiverParameterOf(node) ?? childOfType(node.parent?.parent, "receiver_parameter");
    if (parameter) out.extension(node, field(parameter, "type"));
  }
}

const isPublic: Syntax["isPublic"] = ({ signature, parent }) =>
  !parent ||
  ["namespace", "interface", "enum"].includes(parent.kind) ||
  /^(\(|(\w+ )*(public|internal|protected) )/.test(signature) ||
  // The parameters of a record are its properties.
  (/\brecord\b/.test(parent.signature) && parent.signature.includes(signature));

const rules: Rules = {
  module: () => ({ namespace: "" }),
  implicitImports,
  hasGlobalNames: true,
  hasImplicitSelf: true,
  hasPartialTypes: true,
  nestsNamespaces: true,
  extensions: "static",
  constructorName: true,
  transparentMethods: ["ConfigureAwait"],
  listMethods: listMethods(
    `First FirstOrDefault Last LastOrDefault Single SingleOrDefault Find ElementAt MinBy MaxBy
     FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync FindAsync`,
    `Where OrderBy OrderByDescending ThenBy ThenByDescending Skip Take Distinct DistinctBy Include
     AsNoTracking AsQueryable AsEnumerable ToList ToArray ToListAsync ToArrayAsync`,
  ),
};

export const csharp: Language = {
  name: "csharp",
  dialects: [{ grammar: "c_sharp", extensions: ["cs"], query }],
  syntax: {
    forms,
    statement,
    shapes,
    refine,
    isPublic,
    hoists: false,
    bindsDefinitions: false,
    freeNames: "shared",
    nameOf: (name) =>
      (name.type === "parameter_list" && name.parent
        ? (field(name.parent, "name") ?? name)
        : name
      ).text.replace(/^@/, ""),
    headingEnd: (node) =>
      node.type === "property_declaration" ? field(node, "name")?.endIndex : undefined,
  },
  rules,
  references,
  otherSpellings: ({ name, kind }) =>
    kind === "class" && /.Attribute$/.test(name) ? [name.slice(0, -"Attribute".length)] : [],
  namespaceKeyword: "namespace",
  usedFrom: ["cshtml", "razor", "vb", "fs"],
  calledImplicitly: /^(ToString|Dispose(Async)?|Equals|GetHashCode|GetEnumerator|Deconstruct)$/,
};
