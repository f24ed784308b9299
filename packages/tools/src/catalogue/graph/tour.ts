import { graphTool } from "./graph-tool.js";
import { filePath, upTo } from "./inputs.js";

export const tour = graphTool({
  name: "cl_tour",
  description: "Get an order in which to read the repository, or the code below one file.",
  input: { start: filePath.optional().describe("A code file."), limit: upTo(20, 8) },
  command: { name: "tour", arguments: [] },
  ask: (index, input, wait) => index.tour(input, wait),
  limits: ["limit"],
  omitted: ({ omittedStops }) => ({ stops: omittedStops }),
  view: ({ stops, note }) => [
    ...stops.map(({ path, reason, symbols }, place) => ({
      text: `${place + 1}. \`${path}\`. ${reason.text}`,
      quote: symbols.map(({ name, lines }) => `${name}, lines ${lines}`).join("\n"),
    })),
    { text: note },
  ],
});
