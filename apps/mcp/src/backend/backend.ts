import {
  cancelledOutcome,
  createRuntime,
  createSession,
  inputSchemaOf,
  needsModel,
  outputSchemaOf,
  type RuntimeOptions,
  slowCalls,
  TOOLS,
  type Tool,
} from "@codelens/tools/catalogue";
import { instructionsFor, type Offer } from "./instructions.js";
import { createPrompts } from "./prompts.js";
import { createResources } from "./resources.js";

const INDEX_BUDGET_MS = 500;

export type Backend = ReturnType<typeof createBackend>;

/** The server's tools, resources and prompts, independent of the protocol. All connections share it. */
export function createBackend(options: Omit<RuntimeOptions, "tools">, offer: Offer) {
  const { toolsets, modelTools } = offer;
  const tools = TOOLS.filter(
    (tool) => toolsets.includes(tool.toolset) && (modelTools || !needsModel(tool)),
  );
  const runtime = createRuntime({
    ...options,
    indexBudgetMs: INDEX_BUDGET_MS,
    maxReplyChars: options.settings.CODELENS_MAX_REPLY_CHARS,
    tools: tools.map(({ name }) => name),
  });
  const instructions = instructionsFor(offer);

  /** `whyUnlisted` is set for a tool that exists and is not listed. One that `isOff` cannot be called. */
  function find(name: string) {
    const tool = TOOLS.find((each) => each.name === name);
    if (!tool || tools.includes(tool)) return { tool };
    const isOff = !toolsets.includes(tool.toolset);
    const flag = `--toolsets ${[...toolsets, tool.toolset].join()}`;
    const whyUnlisted = isOff
      ? `${name} is in the ${tool.toolset} toolset, which is off. Start codelens-mcp with ${flag}.`
      : `${name} needs a model. Set GEMINI_API_KEY, or CODELENS_MODEL_URL for a local one.`;
    return { tool, isOff, whyUnlisted };
  }

  return {
    listing: tools.map(toListing),
    resources: createResources(tools, runtime, toolsets, instructions),
    prompts: createPrompts(tools, instructions).map(({ needs, ...prompt }) => ({
      ...prompt,
      whyUnlisted: needs && find(needs).whyUnlisted,
    })),
    openSession(onChange: (subject: "diff" | "file") => void) {
      const session = createSession(runtime, onChange);
      return { session, calls: slowCalls(session) };
    },
    prepareIndex: runtime.indexes.prepare,
    close: runtime.indexes.close,
    cancelledOutcome,
    find,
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
