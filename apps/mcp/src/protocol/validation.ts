import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  type AnyObjectSchema,
  type SchemaOutput,
  safeParse,
} from "@modelcontextprotocol/sdk/server/zod-compat.js";
import { ErrorCode, McpError, RequestSchema } from "@modelcontextprotocol/sdk/types.js";

type Handler = Parameters<Server["setRequestHandler"]>[1];

interface ValidationError {
  issues: { path: PropertyKey[]; message: string }[];
}

export const invalidParams = (message: string) => new McpError(ErrorCode.InvalidParams, message);

/** Answers invalid parameters with "invalid params". The SDK answers "internal error", with zod's raw issues. */
export class ValidatingServer extends Server {
  override setRequestHandler<T extends AnyObjectSchema>(
    schema: T,
    handler: (request: SchemaOutput<T>, extra: Parameters<Handler>[1]) => ReturnType<Handler>,
  ): void {
    const { method } = (schema as unknown as typeof RequestSchema).shape;
    super.setRequestHandler(RequestSchema.extend({ method }), (request, extra) => {
      const parsed = safeParse(schema, request);
      if (parsed.success) return handler(parsed.data, extra);
      const problems = (parsed.error as ValidationError).issues.map(
        ({ path, message }) => `${path.join(".")}: ${message}`,
      );
      throw invalidParams(problems.join("; ").slice(0, 500));
    });
  }
}
