import * as z from "zod";
import { graphTool } from "./graph-tool.js";

const name = z.string().max(1000).optional();

export const drop = graphTool({
  name: "cl_drop",
  description: "Delete the index of another branch. An active or pinned one is refused.",
  input: { indexId: name, branch: name },
  command: { name: "drop", arguments: ["branch?"] },
  changes: "replaces",
  ask: (index, input, wait) => index.drop(input, wait),
  incomplete: ({ deleted }) => (deleted ? undefined : "partial"),
  view: ({ indexId, reason }) => [
    { text: reason ? `Nothing was deleted. ${reason}` : `Deleted the index ${indexId}.` },
  ],
});
