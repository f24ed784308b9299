import * as z from "zod";
import type { ReplyFormat } from "../../calls/tool.js";

/** One block of plain JSON, or `Error: …`. */
export function bareJson(input: z.ZodObject): ReplyFormat {
  return {
    prepare: (args) => coerce(input, args) as Record<string, unknown>,
    success({ result, warnings }) {
      const data = { ...(result as object), ...(warnings.length > 0 && { warnings }) };
      return { data, structured: false, text: JSON.stringify(data) };
    },
    failure: ({ message }) => ({
      data: { error: message },
      structured: false,
      text: `Error: ${message}`,
    }),
  };
}

/** Agents send numbers as text and null for nothing. A number above its cap means the cap. */
function coerce(schema: z.core.$ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault)
    return coerce(schema.unwrap(), value ?? undefined);
  if (schema instanceof z.ZodNumber) {
    const number =
      typeof value === "string" && /^\s*-?\d+(\.0*)?\s*$/.test(value) ? Number(value) : value;
    return typeof number === "number" ? Math.min(number, schema.maxValue ?? number) : value;
  }
  if (schema instanceof z.ZodEnum && typeof value === "string") return value.trim().toLowerCase();
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    const items =
      schema.element instanceof z.ZodEnum
        ? value.flatMap((item) => String(item).split(","))
        : value;
    return items.map((item) => coerce(schema.element, item));
  }
  if (
    schema instanceof z.ZodObject &&
    value &&
    typeof value === "object" &&
    !Array.isArray(value)
  ) {
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [
        name,
        Object.hasOwn(schema.shape, name) ? coerce(schema.shape[name], item) : item,
      ]),
    );
  }
  return value;
}
