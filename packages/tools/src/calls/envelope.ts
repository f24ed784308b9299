import * as z from "zod";
import type { ReplyFormat } from "./tool.js";
import { ERROR_KINDS } from "./tool-error.js";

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
export function envelope(defaultCode: string, text: "json" | "markdown" = "markdown"): ReplyFormat {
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
    failure({ code = defaultCode, message, retryable, kind, result }) {
      const data = { ok: false, error: { code, message, retryable, kind }, result };
      return { data, structured: text === "json", text: JSON.stringify(data) };
    },
  };
}

/** The result itself, as `write` gives it, with failures as in `envelope`. */
export function bareResult<Result>(
  defaultCode: string,
  write: (result: Result, warnings: string[]) => { data: object; text: string },
): ReplyFormat {
  return {
    output: (result) => result,
    success: ({ result, warnings }) => ({ ...write(result as Result, warnings), structured: true }),
    failure: envelope(defaultCode).failure,
  };
}
