import { type Contracts, type Role, typeText } from "../../facts/contracts.js";
import { childOfType, field, type Node } from "../../facts/node.js";
import { basesOf } from "./forms.js";

const TASK = /^(\w+\.)*(Value)?Task(<(.*)>)?$/;

const modifiersOf = ({ children }: Node) =>
  children.flatMap(({ type, text }) => (type === "modifier" ? text : []));

const hasCode = (member: Node) =>
  [member, ...(field(member, "accessors")?.children ?? [])].some(
    (each) => childOfType(each, "block") ?? childOfType(each, "arrow_expression_clause"),
  );

function modifiers(definition: Node) {
  const written = modifiersOf(definition);
  const isDeclared =
    definition.parent?.parent?.type === "interface_declaration" &&
    /^(method|property)_declaration$/.test(definition.type) &&
    !hasCode(definition);
  return {
    isAsync: TASK.test(field(definition, "returns")?.text ?? ""),
    // Another part of a partial type, perhaps a generated one, may have what this lacks.
    isAbstract:
      isDeclared ||
      written.includes("abstract") ||
      (written.includes("partial") && definition.type !== "method_declaration"),
    isOverride: written.includes("override"),
    isRequired: written.includes("required"),
  };
}

function taken(target: Node | null | undefined, type?: Node | null): Role {
  return target?.type.startsWith("tuple_")
    ? { as: "unpacked", count: target.namedChildCount }
    : { as: "assigned", type: typeText(type) };
}

export const contracts: Contracts = {
  modifiers,
  // Only the first can be a class, and by convention an interface is told by its name.
  superclasses: (definition) =>
    definition.type === "interface_declaration"
      ? []
      : basesOf(definition)
          .slice(0, 1)
          .filter(({ text }) => !/^([\w.]+\.)?I[A-Z][a-z]/.test(text)),
  result({ type }) {
    const written = typeText(type);
    const task = TASK.exec(written ?? "");
    const value = task ? task[4] : written;
    if (!written) return undefined;
    if (!value || value === "void") return { count: 0 };
    const tuple = task ? type?.lastNamedChild?.firstNamedChild : type;
    return tuple?.type === "tuple_type" ? { count: tuple.namedChildCount } : { type: value };
  },
  roles: {
    await_expression: "awaited",
    parenthesized_expression: "same",
    expression_statement: { as: "dropped" },
    "member_access_expression.expression": (access) => ({
      as: "member",
      name: field(access, "name")?.text.replace(/<.*/s, "") ?? "",
    }),
    variable_declarator: ({ firstNamedChild, parent }) =>
      taken(firstNamedChild, parent && field(parent, "type")),
    "assignment_expression.left": "replaced",
    "assignment_expression.right": (assignment) => taken(field(assignment, "left")),
    "foreach_statement.right": { as: "iterated" },
    "if_statement.condition": { as: "condition" },
    "while_statement.condition": { as: "condition" },
    "conditional_expression.condition": { as: "condition" },
    prefix_unary_expression: { as: "operand" },
    binary_expression: { as: "operand" },
    interpolation: { as: "operand" },
  },
  literalSorts: {
    string_literal: "text",
    verbatim_string_literal: "text",
    integer_literal: "number",
    real_literal: "number",
    boolean_literal: "boolean",
  },
  literals: (root, read) =>
    root.descendantsOfType("object_creation_expression").flatMap((node) => {
      const expected = read(node);
      const items = field(node, "initializer")?.namedChildren ?? [];
      const keys = items.flatMap((item) => field(item, "left")?.text ?? []);
      return expected ? { node, expected, keys } : [];
    }),
  typeSorts: [
    [/^[sS]tring$/, "text"],
    [/^(u?(int|long|short)|s?byte|float|double|decimal)$/, "number"],
    [/^bool$/, "boolean"],
    ...["Guid", "DateOnly", "TimeSpan", "CancellationToken"].map((name): [RegExp, string] => [
      new RegExp(`^${name}$`),
      name,
    ]),
  ],
  optionalType: /^(.*)\?$/,
  typing: "nominal",
  converts: ({ heading, body }) =>
    /\bpartial\b/.test(heading) || /\bimplicit operator\b/.test(body),
  awaitsOnlyPending: true,
  promiseMembers:
    /^(Result|Wait\w*|GetAwaiter|ConfigureAwait|ContinueWith|AsTask|Is(Comp|Fault|Cancel)\w*|Status|Exception)$/,
  beforeBase: /\b(class|record|struct|interface) [^{};]*:[^{};]*$/,
  overriding: "same",
  requiresFields: (types) => !types.some(({ body }) => body.includes("SetsRequiredMembers")),
};
