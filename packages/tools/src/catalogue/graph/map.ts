import * as z from "zod";
import { graphTool } from "./graph-tool.js";
import { filePath, upTo } from "./inputs.js";

export const map = graphTool({
  name: "cl_map",
  description:
    "Outline a file or folder without reading it. It gives the exported symbols, with signatures and lines.",
  input: {
    path: filePath.optional(),
    limit: upTo(200, 50).describe("Files."),
    all: z.boolean().optional().describe("Unexported symbols too."),
  },
  command: { name: "map", arguments: ["path?"] },
  ask: (index, input, wait) => index.map(input, wait),
  limits: ["limit"],
  omitted: ({ omitted }) => ({ files: omitted }),
  filesRead: ({ files }) => files.map(({ path }) => path),
  view: ({ files, omitted }) => [
    ...files.map(({ path, symbols }) => ({
      text: `\`${path}\``,
      quote: symbols
        .map(
          ({ startLine, scope, signature }) =>
            `${String(startLine).padStart(5)}  ${scope ? "  " : ""}${signature}`,
        )
        .join("\n"),
    })),
    ...(files.some(({ symbols }) => symbols.length > 0)
      ? []
      : [{ text: "It has no such symbols. `--all` shows unexported ones." }]),
    ...(omitted
      ? [{ text: `There are ${omitted} more files: raise \`--limit\`, or name a smaller folder.` }]
      : []),
  ],
});
