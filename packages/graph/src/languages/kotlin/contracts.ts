import { type Contracts, type Role, typeText } from "../../facts/contracts.js";
import { childOfType, type Node } from "../../facts/node.js";

const specifiersOf = (definition: Node) =>
  childOfType(definition, "delegation_specifiers")?.namedChildren ?? [];

function modifiers(definition: Node) {
  const written = childOfType(definition, "modifiers")?.children.map(({ text }) => text) ?? [];
  const isDeclared =
    childOfType(definition.parent?.parent, "interface") &&
    /^(function|property)_declaration$/.test(definition.type) &&
    !childOfType(definition, "function_body") &&
    !childOfType(definition, "getter");
  return {
    isAbstract:
      isDeclared ||
      written.some((each) => /^(abstract|sealed|expect|enum)$/.test(each)) ||
      // `I by other` has all the members of `I`.
      specifiersOf(definition).some((each) => childOfType(each, "explicit_delegation")),
    isOverride: written.includes("override"),
  };
}

/** A class is the base that is called, unless secondary constructors call it. */
function superclasses(definition: Node): Node[] {
  const mayBeAny = childOfType(childOfType(definition, "class_body"), "secondary_constructor");
  return specifiersOf(definition).flatMap(
    (each) =>
      childOfType(childOfType(each, "constructor_invocation"), "user_type") ??
      (mayBeAny && childOfType(each, "user_type")) ??
      [],
  );
}

function declared(property: Node): Role | undefined {
  const several = childOfType(property, "multi_variable_declaration");
  if (several) return { as: "unpacked", count: several.namedChildCount };
  const type = childOfType(childOfType(property, "variable_declaration"), ":")?.nextNamedSibling;
  return { as: "assigned", type: typeText(type) };
}

export const contracts: Contracts = {
  modifiers,
  superclasses,
  result({ node, type }) {
    const count = ["Pair", "Triple"].findIndex((name) => type?.text.startsWith(`${name}<`));
    if (type) return count < 0 ? undefined : { count: count + 2 };
    return childOfType(childOfType(node, "function_body"), "block") ? { count: 0 } : undefined;
  },
  // `Unit` is a value, so only what it cannot stand for counts as a use.
  roles: {
    parenthesized_expression: "same",
    property_declaration: (property) => {
      const role = declared(property);
      return role?.as === "assigned" && !role.type ? undefined : role;
    },
    "if_expression.condition": { as: "condition" },
  },
  literalSorts: { string_literal: "text", number_literal: "number", float_literal: "number" },
  typeSorts: [
    [/^String$/, "text"],
    [/^Boolean$/, "boolean"],
    [/^(Mutable)?(List|Set)<.*>$/, "list"],
    ...["Int", "Long", "Float", "Double"].map((name): [RegExp, string, string] => [
      new RegExp(`^${name}$`),
      name,
      "number",
    ]),
  ],
  optionalType: /^(.*)\?$/,
  typing: "nominal",
  unpacksFewer: true,
  beforeBase: /\b(class|object|interface)\b[^{}]*:[^{}]*$/,
  finalTypes: /^(String|Boolean)$/,
  overriding: "same",
};
