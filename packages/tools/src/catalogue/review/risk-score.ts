import { riskSchema, scoreRisk } from "@codelens/core/questions";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { diffText, prepareAnalysis } from "../../inputs/diff.js";

export const riskScore = defineTool({
  name: "risk_score",
  toolset: "review",
  description:
    "Score from 0 to 100 how risky a diff is to deploy, with reasons. Pick it to gate or schedule a release.",
  input: z.strictObject({
    diff: diffText,
    deploymentCriticality: z.enum(["low", "medium", "high"]).default("medium"),
  }),
  result: riskSchema,
  replies: envelope("E_RISK_SCORE", "json"),
  work: "model",
  command: { name: "risk", arguments: ["diff"] },

  async run(input, call) {
    const [subject, , options] = await prepareAnalysis(input, call);
    return scoreRisk(subject, input.deploymentCriticality, options);
  },

  view: ({ score, bucket, rationale }) => [
    { heading: `Risk: ${bucket} (${score}/100)` },
    { list: rationale },
  ],
});
