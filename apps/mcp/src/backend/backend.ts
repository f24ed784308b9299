import {
  callTool,
  cancelledOutcome,
  createHost,
  createSession,
  type HostOptions,
  TOOLS,
} from "@codelens/tools/catalogue";
import type { Toolset } from "@codelens/tools/settings";
import { createPrompts } from "./prompts.js";
import { createResources } from "./resources.js";
import { toListing } from "../tool-listing.js";

const INDEX_BUDGET_MS = 500;

export type Backend = ReturnType<typeof createBackend>;

/** All that the server offers, with no word of the protocol. Its connections share one. */
export function createBackend(options: Omit<HostOptions, "tools">, toolsets: readonly Toolset[]) {
  const tools = TOOLS.filter(({ toolset }) => toolsets.includes(toolset));
  const host = createHost({
    ...options,
    indexBudgetMs: INDEX_BUDGET_MS,
    tools: tools.map(({ name }) => name),
  });
  return {
    listing: tools.map(toListing),
    resources: createResources(tools, host, toolsets),
    prompts: createPrompts(tools),
    openSession: (onChange: (subject: "diff" | "file") => void) => createSession(host, onChange),
    prepareIndex: host.indexes.prepare,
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
