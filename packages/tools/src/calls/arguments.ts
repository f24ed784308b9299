import { isRecord, parseJson } from "@codelens/findings";
import type * as z from "zod";
import { expandHome } from "../settings/variables.js";
import { inputSchemaOf, type JsonSchema } from "./reference.js";
import type { Tool } from "./tool.js";
import { ToolError } from "./tool-error.js";

const MAX_NAMED_ISSUES = 10;

/** Inputs that may be a path in any tool, beside those that it lists. */
const PATH_INPUTS = ["root", "path", "start", "from", "to"];

const schemas = new WeakMap<Tool, JsonSchema>();

/** A call's arguments as the tool's input, or the error that names what is wrong with them. */
export function parseArguments(
  tool: Tool,
  args: Record<string, unknown>,
  keepsEmpty: readonly string[] = [],
) {
  const schema = schemas.get(tool) ?? inputSchemaOf(tool);
  schemas.set(tool, schema);
  const coerced = coerceFields(args, schema, tool.replies.clampsNumbers, keepsEmpty);
  const { data, error } = tool.input.safeParse(withHomeExpanded(tool, coerced), {
    reportInput: true,
  });
  return data ?? invalidArguments(tool, error.issues);
}

/** Hosts and models fill every field of a schema, so an empty value means that it was left out. */
function coerceFields(
  given: Record<string, unknown>,
  { properties = {}, required = [] }: JsonSchema,
  clamps = false,
  kept: readonly string[] = [],
): Record<string, unknown> {
  const entries = Object.entries(given).flatMap(([name, raw]) => {
    if (!Object.hasOwn(properties, name)) return [[name, raw]];
    const field = properties[name] as JsonSchema;
    const value = coerce(raw, field, clamps);
    const keepsEmpty = required.includes(name) || (kept.includes(name) && raw !== false);
    return value === null || (!keepsEmpty && isEmpty(value, field)) ? [] : [[name, value]];
  });
  return Object.fromEntries(entries);
}

function isEmpty(value: unknown, { type }: JsonSchema): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (typeof value === "string") return value.trim() === "";
  return value === false && type !== "boolean";
}

/** Gives a value the type that its schema names. One that cannot take it is left for validation to refuse. */
function coerce(value: unknown, schema: JsonSchema, clamps: boolean): unknown {
  if (schema.enum && typeof value === "string") {
    const match = schema.enum.find((choice) => folded(String(choice)) === folded(value));
    return match ?? (folded(value) === "null" ? null : value);
  }
  if (schema.type === "string") return typeof value === "number" ? String(value) : value;
  if (schema.type === "array") return coerceList(value, (schema.items ?? {}) as JsonSchema, clamps);
  const read = typeof value === "string" ? fromText(value) : value;
  if (isRecord(read)) return coerceFields(read, schema, clamps);
  return clamps && typeof read === "number" ? Math.min(read, schema.maximum ?? read) : read;
}

function coerceList(value: unknown, item: JsonSchema, clamps: boolean): unknown {
  const read = typeof value === "string" ? fromText(value) : value;
  if (read === null || isEmpty(value, {})) return read;
  // A path such as `[404]` is JSON too.
  const isList = Array.isArray(read) && (read === value || !read.some(Number.isFinite));
  const items: unknown[] = isList ? read : [value];
  return items
    .flatMap((each) => (item.enum && typeof each === "string" ? each.split(",") : [each]))
    .map((each) => coerce(each, item, clamps))
    .filter((each) => item.type !== "string" || (each !== null && each !== ""));
}

/** What text spells as JSON, or else the text itself. Python writes `True` and `False`. */
function fromText(text: string): unknown {
  const value = parseJson(/^\s*(true|false)\s*$/i.test(text) ? text.toLowerCase() : text);
  return value === undefined ? text : value;
}

const folded = (choice: string) => choice.toLowerCase().replace(/[\s_-]/g, "");

function withHomeExpanded(tool: Tool, args: object): object {
  const names = [...PATH_INPUTS, ...(tool.paths ?? [])];
  const expand = (name: string, value: unknown): unknown => {
    if (typeof value === "string") return names.includes(name) ? expandHome(value) : value;
    if (!Array.isArray(value)) return value;
    return value.map((item) =>
      typeof item?.path === "string"
        ? { ...item, path: expandHome(item.path) }
        : expand(name, item),
    );
  };
  return Object.fromEntries(
    Object.entries(args).map(([name, value]) => [name, expand(name, value)]),
  );
}

function invalidArguments(tool: Tool, issues: z.core.$ZodIssue[]): ToolError {
  const problems = issues.slice(0, MAX_NAMED_ISSUES).map((issue) => {
    if (issue.code === "unrecognized_keys") {
      const known = Object.keys(tool.input.shape).join(", ");
      return `${issue.keys.join(", ").slice(0, 200)}: no such input (there are ${known})`;
    }
    return `${issue.path.join(".")}: ${issue.input === undefined ? "required" : issue.message}`;
  });
  return new ToolError("validation", `Invalid arguments for ${tool.name}. ${problems.join("; ")}.`);
}
