import { briefHit } from "./briefs.js";
import { graphTool } from "./graph-tool.js";
import { direction, edgeTypes, filePath, upTo } from "./inputs.js";
import { neighbourList } from "./views.js";

export const related = graphTool({
  name: "cl_related",
  description:
    "List the files around a file. They are its imports, importers, tests and documents.",
  input: {
    path: filePath,
    types: edgeTypes,
    depth: upTo(3, 2),
    direction: direction.default("both"),
    limit: upTo(200, 30),
  },
  ask: (index, input, wait) => index.related(input, wait),
  brief: (result) => ({ ...result, results: result.results.map(briefHit) }),
  limits: ["limit"],
  omitted: ({ omitted }) => ({ results: omitted }),
  command: {
    name: "related",
    arguments: ["path"],
    piped: ({ results }) =>
      results.map(
        ({ edgeType, hops, path, symbol }) =>
          `${edgeType} (${hops}h)  ${path}${symbol ? `#${symbol}` : ""}`,
      ),
  },
  view: ({ results, omitted }) => [
    results.length > 0
      ? neighbourList("Related files", results, omitted)
      : { text: "No file is related to it." },
  ],
});
