import * as z from "zod";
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
  // Some clients refuse a schema for its dialect label alone.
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
