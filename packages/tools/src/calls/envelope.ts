import * as z from "zod";
import type { Convention } from "./tool.js";
import { ERROR_KINDS, type ToolError } from "./tool-error.js";

const errorSchema = z.object({
  code: z.string(),
  message: z.string(),
  retryable: z.boolean().optional(),
  kind: z.enum(ERROR_KINDS).optional(),
});

const overLimit = z.object({ providedChars: z.int(), maxChars: z.int() });

/**
 * `{ok, result, error}`. With `text: "json"` the text is the envelope too, and a failure is also
 * structured; with `"markdown"` it is the tool's view.
 */
export function envelope(ownCode: string, text: "json" | "markdown" = "markdown"): Convention {
  return {
    output: (result) =>
      z.object({
        ok: z.boolean(),
        result: z.union([result, overLimit]).optional(),
        error: errorSchema.optional(),
      }),
    success({ result, warnings, markdown }) {
      const data = {
        ok: true,
        result: { ...(result as object), ...(warnings.length > 0 && { warnings }) },
      };
      return { data, structured: true, text: text === "json" ? JSON.stringify(data) : markdown() };
    },
    failure: (error) => ({ ...failedEnvelope(error, ownCode), structured: text === "json" }),
  };
}

/** The result itself, with failures as in `envelope`. */
export function bareResult(ownCode: string): Convention {
  return {
    output: (result) => result,
    success: ({ result, markdown }) => ({ data: result, structured: true, text: markdown() }),
    failure: envelope(ownCode).failure,
  };
}

function failedEnvelope({ code, message, retryable, kind, result }: ToolError, ownCode: string) {
  const data = { ok: false, result, error: { code: code ?? ownCode, message, retryable, kind } };
  return { data, text: JSON.stringify(data) };
}
