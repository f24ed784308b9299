import { at, type Form, followedBy, SELF, stringValue } from "../../facts/expressions.js";
import { BASE, CALL, INSTANCE, ITEM, LIST, MODULE } from "../../facts/facts.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { Language } from "../../resolve/language.js";
import query from "./facts.scm";
import { moduleWord } from "./import-text.js";
import { rules } from "./imports.js";
import { references } from "./references.js";
import { shapes } from "./shapes.js";

const WRAPPERS = ["Optional", "Final", "ClassVar", "Annotated"];

const LISTS = ["list", "List", "set", "Set", "Sequence", "Iterable", "Iterator", "Collection"];

const forms: Record<string, Form> = {
  identifier(node, read) {
    const name = node.text;
    if (name === "self") return form.self(node, read);
    return at(node, name === "cls" || name === "Self" ? SELF : name);
  },
  attribute: form.member("object", "attribute"),
  call(node, read) {
    const callee = read(field(node, "function"));
    return String(callee?.chain) === "super"
      ? at(node, SELF, INSTANCE, BASE)
      : followedBy(callee, CALL);
  },
  decorator: form.decorator,
  await: form.firstChild,
  parenthesized_expression: form.firstChild,
  type(node, read) {
    // A type in quotes is one that is defined later.
    const quoted = /^[\w.]+$/.exec(stringValue(node) ?? "")?.[0];
    return quoted ? at(node, ...quoted.split(".")) : read(node.firstNamedChild);
  },
  generic_type: form.generic(WRAPPERS, LISTS),
  union_type: form.nullable,
  binary_operator: (node, read) =>
    node.parent?.type === "type" ? form.nullable(node, read) : undefined,
  subscript(node, read) {
    const [whole, part] = [read(field(node, "value")), field(node, "subscript")];
    const { parent } = node;
    const isType = parent?.type === "type" || parent?.parent?.type === "class_definition";
    if (!isType) return part?.type === "slice" ? whole : followedBy(whole, ITEM);
    const name = whole?.chain.at(-1) ?? "";
    if (LISTS.includes(name)) return followedBy(read(part), LIST);
    return WRAPPERS.includes(name) ? read(part) : whole;
  },
};

function statement(node: Node, out: Statements): void {
  const source = field(node, "module_name");
  const module = source && MODULE + source.text.replace(/\s/g, "");
  for (const name of node.descendantsOfType("identifier")) out.ignore(name);
  if (source && module && node.lastNamedChild?.type === "wildcard_import")
    out.importAll(at(source, module));
  for (const item of node.childrenForFieldName("name")) {
    const name = field(item, "name") ?? item;
    const alias = field(item, "alias")?.text;
    if (module) out.import(at(name, module, name.text), alias ?? name.text);
    else {
      out.import(at(name, MODULE + name.text), alias);
      // `import a.b` binds `a`.
      const [top = ""] = name.text.split(".");
      if (!alias) out.bind(top, at(name, MODULE + top));
    }
  }
}

/**
 * Blanks each line of a comment but its first. The grammar looks past all that follow to find the next
 * indent, which takes quadratic time. A line that may end a long string is left.
 */
function prepare(text: string): string[] {
  let isInComment = false;
  const lines = text.split("\n").map((line) => {
    const code = line.trimStart();
    if (code === "") return line;
    const wasInComment = isInComment;
    isInComment = code.startsWith("#");
    return wasInComment && isInComment && !/"""|'''/.test(code) ? " ".repeat(line.length) : line;
  });
  return [lines.join("\n")];
}

export const python: Language = {
  name: "python",
  dialects: [{ grammar: "python", extensions: ["py", "pyi"], query }],
  syntax: {
    // A comment above the first statement is not yet part of the body.
    headingEnd: (node) =>
      node.type.endsWith("_definition")
        ? node.children.find(({ type }) => type === ":")?.startIndex
        : undefined,
    prepare,
    forms,
    statement,
    shapes,
    hoists: true,
    bindsDefinitions: true,
    freeNames: "wildcards",
    exportsImports: true,
    isPublic: ({ name }) => !name.startsWith("_") || name.endsWith("__"),
    isDeclaration: (node) =>
      /^@(\w+\.)?overload\b/.test(node.previousNamedSibling?.text.slice(0, 40) ?? ""),
  },
  rules,
  references,
  usedFrom: ["ipynb", "pyx"],
  moduleWord,
  buildScripts: /(^|\/)(setup|noxfile)\.py$/,
  publicSpecialNames: /^__(init|call)__$/,
  commentLine: /^\s*(#|>>>)/,
};
