import { at, stringValue } from "../../facts/expressions.js";
import { MODULE, UNKNOWN, WHOLE_MODULE } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import { isTransformed, moduleAt, readDynamicImport } from "./dynamic-imports.js";

export function statement(node: Node, out: Statements): void {
  if (node.type === "import_statement") readImport(node, out);
  else if (node.type === "export_statement") readExport(node, out);
  else if (node.type === "import") readDynamicImport(node, out);
  else readCommonJs(node, out);
}

const nameIn = (node: Node) => stringValue(node) ?? node.text;

function readImport(node: Node, out: Statements): void {
  const clause = node.namedChildren.find(({ type }) => type.startsWith("import_"));
  const source = field(node, "source") ?? (clause && field(clause, "source"));
  const module = moduleAt(source)?.chain[0];
  if (!source || !module) return;
  const parts = clause?.namedChildren ?? [];
  if (clause?.type === "import_require_clause") {
    out.import(at(parts[0] ?? source, module), parts[0]?.text);
    return;
  }
  out.import(at(source, module));
  if (isTransformed(module)) {
    for (const name of clause?.descendantsOfType("identifier") ?? [])
      out.bind(name.text, at(name, UNKNOWN));
    return;
  }
  for (const part of parts) {
    if (part.type === "identifier") out.import(at(part, module, "default"), part.text);
    const whole = part.type === "namespace_import" && part.firstNamedChild;
    if (whole) out.import(at(whole, module), whole.text);
    for (const [name, alias] of specifiersIn(part)) {
      out.import(at(name, module, nameIn(name)), alias.text);
      out.ignore(alias);
    }
  }
}

function specifiersIn(list: Node): [name: Node, alias: Node][] {
  return list.namedChildren.flatMap((specifier) => {
    const name = specifier.type.endsWith("_specifier") && field(specifier, "name");
    return name ? [[name, field(specifier, "alias") ?? name]] : [];
  });
}

function readExport(node: Node, out: Statements): void {
  const source = field(node, "source");
  const module = moduleAt(source)?.chain[0];
  const types = node.children.map(({ type }) => type);
  const part = (type: string) => node.children[types.indexOf(type)];
  const [clause, whole] = [part("export_clause"), part("namespace_export")?.lastNamedChild];
  if (source && module) {
    if (clause || whole) out.import(at(source, module));
    else out.importAll(at(source, module));
    if (whole) out.export(nameIn(whole), at(whole, module));
  }
  for (const [name, alias] of clause ? specifiersIn(clause) : []) {
    const taken = module && (isTransformed(module) ? [UNKNOWN] : [module, nameIn(name)]);
    const value = at(name, ...(taken || [name.text]));
    if (value.chain.length > 1) out.import(value);
    out.export(nameIn(alias), value);
    out.ignore(name);
    out.ignore(alias);
  }
  const declaration = field(node, "declaration");
  const value = field(node, "value") ?? (part("=") && node.lastNamedChild);
  if (value) out.export(part("=") ? WHOLE_MODULE : "default", value);
  for (const name of declaration ? namesDeclaredBy(declaration) : []) {
    out.export(part("default") ? "default" : name.text, at(node, name.text));
  }
}

export function namesDeclaredBy(declaration: Node): Node[] {
  const name = field(declaration, "name");
  if (!name)
    return declaration.type.endsWith("_declaration")
      ? declaration.namedChildren.flatMap(namesDeclaredBy)
      : [];
  if (!name.type.endsWith("_pattern")) return [name];
  return name.descendantsOfType(["identifier", "shorthand_property_identifier_pattern"]);
}

function readCommonJs(node: Node, out: Statements): void {
  const [target, value] = [out.read(field(node, "left"))?.chain, field(node, "right")];
  if (target?.[0] !== MODULE || !value || target.length > 2) return;
  if (target[1]) {
    const isChained = value.type === "assignment_expression";
    out.export(target[1], isChained ? (field(node, "left") ?? value) : value);
    return;
  }
  // In `var app = exports = module.exports = {}`, members are added through `app`.
  let outer = node.parent;
  while (outer?.type === "assignment_expression") outer = outer.parent;
  const variable = outer?.type === "variable_declarator" ? field(outer, "name") : undefined;
  out.export(WHOLE_MODULE, variable ?? (value.type === "object" ? at(value, MODULE) : value));
  for (const member of value.type === "object" ? value.namedChildren : []) {
    if (member.type === "spread_element") {
      const spread = out.read(member.firstNamedChild);
      if (spread) out.importAll(spread);
    } else {
      const key = field(member, "key") ?? field(member, "name") ?? member;
      out.export(nameIn(key), field(member, "value") ?? member);
    }
  }
}
