import { assessComplexity, complexitySchema } from "@codelens/core/questions";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { language, optionalDiff, prepareAnalysis } from "../../inputs/diff.js";

export const analyzeTimeSpaceComplexity = defineTool({
  name: "analyze_time_space_complexity",
  toolset: "review",
  description:
    "Give the big-O cost of a diff's code, and whether it got worse. Pick it when loops, queries or data structures changed.",
  input: z.strictObject({ diff: optionalDiff, language }),
  result: complexitySchema,
  replies: envelope("E_ANALYZE_COMPLEXITY"),
  work: "model",
  command: { name: "complexity", arguments: ["diff"] },

  run: async (input, call) => assessComplexity(...(await prepareAnalysis(input, call))),

  view: (cost) => [
    { heading: cost.isDegradation ? "Worse than before" : "No worse than before" },
    { list: [`Time: ${cost.timeComplexity}`, `Space: ${cost.spaceComplexity}`] },
    { text: cost.explanation },
    { title: "Bottlenecks", list: cost.potentialBottlenecks },
  ],
});
