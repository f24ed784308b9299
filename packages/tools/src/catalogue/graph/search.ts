import * as z from "zod";
import { briefHit } from "./briefs.js";
import { graphTool } from "./graph-tool.js";
import { searchInputs, snippet, upTo } from "./inputs.js";
import { neighbourList, passageBlocks } from "./views.js";

export const search = graphTool({
  name: "cl_search",
  description:
    "Find where something is in this repository, by words or a name. It ranks passages by text, symbols, paths and the code graph, so try it before grep. Read a result with cl_expand.",
  input: {
    ...searchInputs,
    limit: upTo(100, 5),
    snippet: snippet.optional().describe("Default: compact for the top 3, then headline."),
    related: z.boolean().optional().describe("Add the top result's neighbours."),
  },
  ask: (index, input, wait) => index.search(input, wait),
  command: {
    name: "search",
    arguments: ["query..."],
    flagNames: { contentType: "type" },
    switches: { preview: "when piped, show each result's preview" },
    piped: ({ results }, { preview }) =>
      results.flatMap((result) => [
        `${result.score.toFixed(3)}  ${result.path}:${result.lines}  [${result.why}]`,
        ...(preview ? result.preview.split("\n").map((line) => `    ${line}`) : []),
      ]),
  },
  brief: (result) => ({ ...result, related: result.related?.map(briefHit) }),
  next: ({ nextCursor }) => (nextCursor ? { cursor: nextCursor } : undefined),
  filesRead: ({ results }) => results.map(({ path }) => path),
  view: ({ results, related, nextCursor }) => [
    ...passageBlocks(results),
    neighbourList("Around the first", related),
    ...(nextCursor
      ? [{ text: `There are more: raise \`--limit\`, or add \`--cursor ${nextCursor}\`.` }]
      : []),
  ],
});
