import {
  type Contracts,
  commonResult,
  type Result,
  type Role,
  typeText,
  type WrittenFunction,
} from "../../facts/contracts.js";
import { followedBy, type Read, stringValue } from "../../facts/expressions.js";
import { INSTANCE } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";
import { itemsOf } from "../../facts/shapes.js";

export const decoratorsOf = ({ parent }: Node) =>
  parent?.type === "decorated_definition"
    ? parent.namedChildren.filter(({ type }) => type === "decorator").map(({ text }) => text)
    : [];

const LITERAL_SORTS: Record<string, string> = {
  string: "text",
  integer: "number",
  float: "number",
  true: "boolean",
  false: "boolean",
  list: "list",
  list_comprehension: "list",
  dictionary: "object",
  dictionary_comprehension: "object",
};

/** A word, or one of the few longer names that built-in types have. */
const OF_BUILT_INS =
  /^(__\w+__|append|extend|insert|remove|pop(item)?|clear|index|count|sort|reverse|copy|add|discard|get|keys|values|items|update|setdefault|[rl]?(split|strip|find|just|partition)|join|format|(en|de)code|replace|lower|upper|title|capitalize|is[a-z]+|\w+with|remove\w+fix|splitlines|center|zfill|real|imag)$/;

/** These bring no members that could fulfil an abstract one. */
const EMPTY_BASE = /^metaclass\b|^(\w+\.)?(ABC|Generic|Protocol|object)\b/;
const ABSTRACT_BASE = /[(,=.] ?(ABC|ABCMeta|Protocol)\b/;

/** A field of a model or a typed dictionary that has no default. Pydantic 1 gives one to an optional type. */
function isRequiredField(assignment: Node): boolean {
  const type = field(assignment, "type")?.text;
  if (!type || assignment.parent?.parent?.parent?.type !== "class_definition") return false;
  const value = field(assignment, "right");
  const [first] = (value && itemsOf(field(value, "arguments"))) || [];
  const hasNoDefault =
    !value ||
    (/^(\w+\.)?Field\(/.test(value.text) &&
      (!first || first.text === "..." || first.type === "keyword_argument"));
  return (
    hasNoDefault &&
    !/^(_|model_config\b)|\b(default\w*|\w*alias|init)\s*=/.test(assignment.text) &&
    !/\b(ClassVar|NotRequired|Optional|None|Any|Annotated)\b/.test(type)
  );
}

function modifiers(definition: Node) {
  if (definition.type === "assignment") return { isRequired: isRequiredField(definition) };
  if (definition.type === "class_definition")
    return {
      isAbstract:
        ABSTRACT_BASE.test(field(definition, "superclasses")?.text ?? "") ||
        /@(abc\.)?abstract/.test(definition.text),
    };
  const decorators = decoratorsOf(definition);
  return {
    isAsync: definition.firstChild?.type === "async",
    isAbstract: decorators.some((each) => /^@(abc\.)?abstract/.test(each)),
    isOverride: decorators.some((each) => /^@(\w+\.)?override$/.test(each)),
  };
}

function resultOfValue(node: Node): Result | undefined {
  const items = itemsOf(node) ?? [];
  if (node.type === "expression_list" || node.type === "tuple")
    return items.length < 2 || items.some(({ type }) => type === "list_splat")
      ? undefined
      : { count: items.length, sort: "list" };
  const keys = items.map((item) => stringValue(field(item, "key")));
  if (node.type === "dictionary" && keys.every((key) => key !== undefined))
    return { sort: "object", keys };
  const sort = LITERAL_SORTS[node.type];
  return sort ? { sort } : undefined;
}

function result({ node, type, returned }: WrittenFunction): Result | undefined {
  const body = field(node, "body");
  if (!body || /\byield\b/.test(body.text)) return undefined;
  const values = returned.filter((each) => each.type !== "none");
  const common = commonResult(values.map(resultOfValue));
  const isTuple = /^(typing\.)?[tT]uple\[/.test(type?.text ?? "") && !type?.text.includes("...");
  if (isTuple && !common?.count && !common?.lengths) {
    const written = type?.firstNamedChild;
    const parts =
      written?.type === "subscript"
        ? written.childrenForFieldName("subscript")
        : itemsOf(written?.lastNamedChild);
    const isPlain = written?.type === "subscript" || written?.type === "generic_type";
    return isPlain && parts && parts.length > 1 ? { count: parts.length, sort: "list" } : undefined;
  }
  if (returned.length > 0) return common;
  // A stub stands for the methods that override it.
  const isStub = /^(pass|raise\b|\.\.\.|[a-z]?["'])/.test(itemsOf(body)?.at(-1)?.text ?? "pass");
  return isStub ? undefined : { count: 0 };
}

function taken(target: Node | null, type?: Node | null): Role {
  if (!/^(pattern_list|(tuple|list)_pattern)$/.test(target?.type ?? ""))
    return { as: "assigned", type: typeText(type) };
  const items = itemsOf(target) ?? [];
  const count = items.filter(({ type }) => type !== "list_splat_pattern").length;
  return { as: "unpacked", count, hasRest: count < items.length || undefined };
}

function returnedFrom({ parent }: Node): Role | undefined {
  if (parent?.type !== "function_definition") return parent ? returnedFrom(parent) : undefined;
  if (parent.firstChild?.type === "async") return { as: "returned" };
  const type = typeText(field(parent, "return_type"));
  return type ? { as: "assigned", type } : undefined;
}

const iterated = (loop: Node): Role | undefined =>
  loop.firstChild?.type === "async" ? undefined : { as: "iterated" };

function subscripted(subscript: Node): Role | undefined {
  const name = stringValue(field(subscript, "subscript"));
  if (subscript.field === "left") return undefined;
  return name ? { as: "key", name } : { as: "operand" };
}

/** A model is built by keywords alone. */
function literals(root: Node, read: Read) {
  return root.descendantsOfType("call").flatMap((node) => {
    const type = read(field(node, "function"));
    if (!/^[A-Z%]/.test(type?.chain.at(-1) ?? "")) return [];
    const items = itemsOf(field(node, "arguments")) ?? [];
    const expected = followedBy(type, INSTANCE);
    if (!expected || items.some(({ type }) => type !== "keyword_argument")) return [];
    return { node, expected, keys: items.map((item) => field(item, "name")?.text ?? "") };
  });
}

export const contracts: Contracts = {
  modifiers,
  superclasses: (definition) =>
    itemsOf(field(definition, "superclasses"))?.filter(({ text }) => !EMPTY_BASE.test(text)) ?? [],
  result,
  roles: {
    await: "awaited",
    parenthesized_expression: "same",
    expression_statement: { as: "dropped" },
    "attribute.object": (access) => ({
      as: "member",
      name: field(access, "attribute")?.text ?? "",
    }),
    "subscript.value": subscripted,
    "assignment.right": (assignment) => taken(field(assignment, "left"), field(assignment, "type")),
    return_statement: returnedFrom,
    "augmented_assignment.right": { as: "operand" },
    "for_statement.right": iterated,
    "for_in_clause.right": iterated,
    list_splat: { as: "iterated" },
    dictionary_splat: { as: "iterated" },
    "if_statement.condition": { as: "condition" },
    "elif_clause.condition": { as: "condition" },
    "while_statement.condition": { as: "condition" },
    "boolean_operator.left": { as: "condition" },
    "boolean_operator.right": "same",
    not_operator: { as: "condition" },
    assert_statement: { as: "condition" },
    binary_operator: { as: "operand" },
    interpolation: { as: "operand" },
    comparison_operator: ({ namedChildren }) =>
      namedChildren.some(({ type }) => type === "none") ? undefined : { as: "operand" },
  },
  literalSorts: LITERAL_SORTS,
  literals,
  typeSorts: [
    [/^(str|bytes)$/, "text"],
    [/^(int|float)$/, "number", "boolean"],
    [/^bool$/, "boolean", "number"],
    [/^([lL]ist|[tT]uple|[sS]et)(\[.*\])?$/, "list"],
    [/^[dD]ict(\[.*\])?$/, "object"],
  ],
  optionalType: /^Optional\[(.*)\]$/,
  typing: "unchecked",
  hasBuiltInMember: (_sort, name) => OF_BUILT_INS.test(name),
  converts: ({ heading }) =>
    /\(.*(Enum|Flag|Choices|Protocol|TypedDict|Tuple|\b(str|int|float|list|dict)\b)/.test(heading),
  iterates: /__(iter|getitem)__|Tuple|\b(list|tuple)\b/,
  isLazy: true,
  awaitsOnlyPending: true,
  promiseMembers: /^(__\w+__|a?(close|send|throw)|(cr|ag)_\w+)$/,
  beforeBase: /\bclass \w+[^:]*$/,
  abstractBase: ABSTRACT_BASE,
  requiresFields: (types) =>
    types.some(({ heading }) => /[(,.] ?(BaseModel|SQLModel|TypedDict)\b/.test(heading)) &&
    // Each of these can supply a field, or turns the test off.
    !types.some(({ body }) =>
      /\b(table\s*=\s*True|total\s*=\s*False|pre\s*=\s*True|alias_generator|def __(init|new)__)|\bmodel_validator\(\s*mode\s*=\s*.(before|wrap)/.test(
        body,
      ),
    ),
};
