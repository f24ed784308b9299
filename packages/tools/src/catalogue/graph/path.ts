import * as z from "zod";
import { graphTool } from "./graph-tool.js";
import { direction, edgeTypes, graphSize, upTo } from "./inputs.js";
import { describeEdge } from "./views.js";

const end = z.string().max(4096).describe("A file, a unique name or path#Scope.name.");

export const path = graphTool({
  name: "cl_path",
  description: "Find the shortest chain of imports or calls between two files, or two symbols.",
  input: {
    from: end,
    to: end,
    direction: direction.default("out"),
    types: edgeTypes,
    depth: upTo(12, 6),
    ...graphSize,
  },
  command: { name: "path", arguments: ["from", "to"] },
  ask: (index, input, wait) => index.path(input, wait),
  view: ({ chain, candidates, note }) => [
    { list: chain.map(describeEdge) },
    { text: note },
    ...Object.entries(candidates ?? {}).map(([title, all]) => ({
      title,
      list: all.length > 1 ? all.map(({ id }) => `\`${id}\``) : [],
    })),
  ],
});
