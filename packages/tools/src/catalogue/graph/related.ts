import { graphTool } from "./graph-tool.js";
import { direction, edgeTypes, filePath, upTo } from "./inputs.js";
import { neighbourList } from "./views.js";

export const related = graphTool({
  name: "cl_related",
  description:
    "List the files around a file. They are its imports, importers, tests and documents, each with the chain of edges that leads there.",
  input: {
    path: filePath,
    types: edgeTypes,
    depth: upTo(3, 2),
    direction: direction.default("both"),
    limit: upTo(200, 30),
  },
  ask: (index, input, wait) => index.related(input, wait),
  command: {
    name: "related",
    arguments: ["path"],
    piped: ({ results }) =>
      results.map(
        ({ edgeType, hops, path, symbolId }) => `${edgeType} (${hops}h)  ${symbolId ?? path}`,
      ),
  },
  view: ({ results, omitted }) => [
    results.length > 0
      ? neighbourList("Related files", results, omitted)
      : { text: "No file is related to it." },
  ],
});
