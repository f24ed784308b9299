import { briefHit } from "./briefs.js";
import { graphTool } from "./graph-tool.js";
import { searchInputs, snippet, upTo } from "./inputs.js";
import { neighbourList, passageBlocks } from "./views.js";

export const explore = graphTool({
  name: "cl_explore",
  description:
    "Get to know an area of the code in one call. It gives search results by file, with the files that they use and that use or test them.",
  input: {
    ...searchInputs,
    limit: upTo(100, 8),
    snippet: snippet.default("compact"),
    relatedDepth: upTo(3, 1),
    maxFiles: upTo(50, 6),
    maxResultsPerFile: upTo(20, 3),
    maxRelated: upTo(100, 20),
  },
  command: { name: "explore", arguments: ["query..."], flagNames: { contentType: "type" } },
  ask: (index, input, wait) => index.explore(input, wait),
  brief: (result) => ({ ...result, related: result.related.map(briefHit) }),
  limits: ["maxFiles", "maxResultsPerFile", "maxRelated"],
  omitted: ({ truncated }) => ({ results: truncated?.results, related: truncated?.related }),
  next: ({ nextCursor }) => (nextCursor ? { cursor: nextCursor } : undefined),
  filesRead: ({ files }) => files.map(({ path }) => path),
  view: ({ files, related, truncated, nextCursor }) => [
    ...passageBlocks(
      files.flatMap(({ path, results }) => results.map((each) => ({ ...each, path }))),
    ),
    ...(nextCursor || truncated?.results
      ? [{ text: "There are more: raise `--limit` and `--max-files`." }]
      : []),
    neighbourList("Around these", related, truncated?.related),
  ],
});
