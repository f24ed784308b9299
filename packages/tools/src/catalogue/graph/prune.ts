import { graphTool } from "./graph-tool.js";
import { describeBytes } from "./views.js";

export const prune = graphTool({
  name: "cl_prune",
  description: "Delete expired indexes now. It also happens daily.",
  input: {},
  command: { name: "prune", arguments: [] },
  changes: "replaces",
  ask: (index, _input, wait) => index.prune(wait),
  view: ({ deletedIndexes, bytesFreed }) => [
    {
      text: `Expired indexes deleted: ${deletedIndexes.length}. Space freed: ${describeBytes(bytesFreed)}.`,
    },
  ],
});
