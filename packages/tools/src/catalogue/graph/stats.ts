import { graphTool } from "./graph-tool.js";
import { describeTime, factList, skippedFileBlocks } from "./views.js";

export const stats = graphTool({
  name: "cl_stats",
  description: "Count the index's files, symbols and edges, and the files that it could not read.",
  input: {},
  command: { name: "stats", arguments: [] },
  ask: (index) => index.stats(),
  view({ active, branch, counts, lastIndexedAt, totalIndexes, ...faults }) {
    if (!active) return [{ text: "This branch has no index yet. Run `codelens index`." }];
    const { files, symbols, chunks, edges } = counts;
    const facts = {
      Branch: branch,
      Files: files,
      "Left out, such as media and build output": faults.leftOutFiles,
      Symbols: symbols,
      Passages: chunks,
      Edges: edges,
      "Last changed": describeTime(lastIndexedAt),
    };
    return [
      factList({ ...facts, "Indexes of this repository": totalIndexes }),
      ...skippedFileBlocks(faults),
      {
        title: "Such as",
        list: faults.examples.map(({ path, reason }) => `\`${path}\`: ${reason}`),
      },
    ];
  },
});
