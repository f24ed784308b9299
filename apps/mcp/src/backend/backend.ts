import {
  callTool,
  cancelledOutcome,
  createRuntime,
  createSession,
  inputSchemaOf,
  outputSchemaOf,
  type RuntimeOptions,
  TOOLS,
  type Tool,
} from "@codelens/tools/catalogue";
import type { Toolset } from "@codelens/tools/settings";
import { createPrompts } from "./prompts.js";
import { createResources } from "./resources.js";

const INDEX_BUDGET_MS = 500;

export type Backend = ReturnType<typeof createBackend>;

/** The server's tools, resources and prompts, independent of the protocol. All connections share it. */
export function createBackend(
  options: Omit<RuntimeOptions, "tools">,
  toolsets: readonly Toolset[],
) {
  const tools = TOOLS.filter(({ toolset }) => toolsets.includes(toolset));
  const runtime = createRuntime({
    ...options,
    indexBudgetMs: INDEX_BUDGET_MS,
    tools: tools.map(({ name }) => name),
  });
  return {
    listing: tools.map(toListing),
    resources: createResources(tools, runtime, toolsets),
    prompts: createPrompts(tools),
    openSession: (onChange: (subject: "diff" | "file") => void) => createSession(runtime, onChange),
    prepareIndex: runtime.indexes.prepare,
    close: runtime.indexes.close,
    callTool,
    cancelledOutcome,

    /** `whyOff` is set for a tool that exists and is not on. */
    find(name: string) {
      const tool = TOOLS.find((each) => each.name === name);
      if (!tool || tools.includes(tool)) return { tool };
      const flag = `--toolsets ${[...toolsets, tool.toolset].join()}`;
      return {
        tool,
        whyOff: `${name} is in the ${tool.toolset} toolset, which is off. Start codelens-mcp with ${flag}.`,
      };
    },
  };
}

function toListing(tool: Tool) {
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
