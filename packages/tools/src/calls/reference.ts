import { markdown } from "@codelens/core/formats";
import * as z from "zod";
import { TOOL_SETTINGS, type ToolSettings } from "../settings/tool-settings.js";
import type { Tool } from "./tool.js";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export function inputSchemaOf(tool: Tool): JsonSchema {
  return toPlainSchema(tool.input, []);
}

/** Without lengths, and open to further fields, so that a later release can add some. */
export function outputSchemaOf({ result, replies }: Tool): JsonSchema | undefined {
  const schema = result && replies.output?.(result);
  return schema && toPlainSchema(schema, ["minLength", "maxLength", "default"]);
}

function toPlainSchema(schema: z.ZodType, without: string[]): JsonSchema {
  // Some clients refuse a schema that has a `$schema` field.
  const { $schema: _label, ...plain } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema: node }) {
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      for (const keyword of without) delete node[keyword];
    },
  });
  return plain;
}

/** One tool's section of the reference, in Markdown. */
export function describeTool(tool: Tool): string {
  const { properties = {}, required = [] } = inputSchemaOf(tool);
  const rows = Object.entries(properties as Record<string, JsonSchema>).map(([name, field]) => {
    const fallback = field.default === undefined ? "" : `\`${JSON.stringify(field.default)}\``;
    return [
      `\`${name}\``,
      typeOf(field),
      required.includes(name) ? "required" : fallback,
      field.description ?? "",
    ];
  });
  const result =
    tool.result && outputSchemaOf({ ...tool, replies: { ...tool.replies, output: (own) => own } });
  const command = tool.command ? ` Command: \`codelens ${tool.command.name}\`.` : "";
  return [
    `## ${tool.name}`,
    tool.description,
    `Toolset: \`${tool.toolset}\`.${command}`,
    rows.length > 0
      ? markdown.table([["Input", "Type", "Default", "Meaning"], ...rows])
      : "It takes no input.",
    ...(result ? [`Result: \`${outline(result)}\``] : []),
  ].join("\n\n");
}

/** The settings, with their defaults or with the values in effect. */
export function describeSettings(effective?: ToolSettings): string {
  const rows = Object.entries(TOOL_SETTINGS).map(([name, { fallback, meaning }]) => {
    const value = effective ? effective[name as keyof ToolSettings] : fallback;
    return [`\`${name}\``, value === undefined ? "" : `\`${value}\``, meaning];
  });
  return markdown.table([["Variable", effective ? "Value" : "Default", "Meaning"], ...rows]);
}

function typeOf(field: JsonSchema): string {
  if (field.enum) return field.enum.map((value) => `\`${value}\``).join(", ");
  const min = field.minLength ?? field.minimum ?? field.minItems;
  const max = field.maxLength ?? field.maximum ?? field.maxItems;
  const type = field.type === "array" ? "list" : String(field.type);
  return max === undefined ? type : `${type}, ${min ?? 0} to ${max}`;
}

function outline({ properties = {}, required = [] }: JsonSchema, depth = 0): string {
  const fields = Object.entries(properties as Record<string, JsonSchema>).map(([name, field]) => {
    const item = (field.items ?? field) as JsonSchema;
    const inner = item.properties && depth === 0 ? outline(item, 1) : "";
    const shape = field.items ? `[${inner}]` : inner;
    return `${name}${required.includes(name) ? "" : "?"}${shape}`;
  });
  return `{${fields.join(", ")}}`;
}
