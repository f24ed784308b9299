import { inputSchemaOf, outputSchemaOf, type Tool } from "@codelens/tools/catalogue";

export function toListing(tool: Tool) {
  const writes = tool.work === "writes";
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: withoutListBounds(inputSchemaOf(tool)),
    outputSchema: outputSchemaOf(tool),
    annotations: {
      readOnlyHint: !writes && !tool.changes,
      destructiveHint: writes || tool.changes === "replaces",
      idempotentHint: true,
      openWorldHint: tool.work === "model",
    },
    execution: { taskSupport: tool.work === "quick" ? "forbidden" : "optional" },
  };
}

/**
 * Hosts hand the schemas to their model, and Gemini refuses every request once the bounds of all tools
 * add up to about a thousand. A call is still checked against them.
 */
function withoutListBounds<T>(schema: T): T {
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    key === "maxItems" ? undefined : value,
  );
}
