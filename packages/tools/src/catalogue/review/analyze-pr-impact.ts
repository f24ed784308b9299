import { assessImpact, impactSchema } from "@codelens/core/questions";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { language, optionalDiff, prepareAnalysis, repository } from "../../inputs/diff.js";

export const analyzePrImpact = defineTool({
  name: "analyze_pr_impact",
  toolset: "review",
  description:
    "Say what a diff affects and how hard it is to roll back. Pick it to plan a rollout or choose reviewers.",
  input: z.strictObject({ diff: optionalDiff, language, repository: repository.optional() }),
  result: impactSchema,
  replies: envelope("E_ANALYZE_IMPACT"),
  work: "model",
  command: { name: "pr-impact", arguments: ["diff"] },

  run: async (input, call) => assessImpact(...(await prepareAnalysis(input, call))),

  view: (impact) => [
    { heading: `Impact: ${impact.severity}. Rollback: ${impact.rollbackComplexity}` },
    { text: impact.summary },
    { title: "Breaking changes", list: impact.breakingChanges },
    { title: "Affected areas", list: impact.affectedAreas },
    { title: "Kinds of change", list: impact.categories.map((name) => name.replaceAll("_", " ")) },
  ],
});
