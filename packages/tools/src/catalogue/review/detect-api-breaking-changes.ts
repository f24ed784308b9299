import { breakingChangesSchema, findBreakingChanges } from "@codelens/core/questions";
import { count } from "@codelens/findings";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { language, optionalDiff, prepareAnalysis } from "../../inputs/diff.js";

export const detectApiBreakingChanges = defineTool({
  name: "detect_api_breaking_changes",
  toolset: "review",
  description:
    "Find what in a diff breaks its consumers, and how to soften it. Pick it when exports, routes or formats changed.",
  input: z.strictObject({ diff: optionalDiff, language }),
  result: breakingChangesSchema,
  replies: envelope("E_DETECT_API_BREAKING"),
  work: "model",
  command: { name: "breaking-changes", arguments: ["diff"] },

  run: async (input, call) => findBreakingChanges(...(await prepareAnalysis(input, call))),

  view: ({ breakingChanges }) => [
    { text: `Found ${count(breakingChanges.length, "breaking change")}.` },
    ...breakingChanges.flatMap((change) => [
      { heading: change.element },
      {
        list: [
          change.natureOfChange,
          `Impact: ${change.consumerImpact}`,
          `Mitigation: ${change.suggestedMitigation}`,
        ],
      },
    ]),
  ],
});
