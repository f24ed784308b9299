import * as z from "zod";
import { defineTool } from "../../calls/tool.js";
import { files, runConsultation } from "./consultation.js";
import { modelInput } from "./model-choice.js";
import { ASSISTANT } from "./replies.js";

export const thinkDeeper = defineTool({
  ...ASSISTANT,
  name: "think_deeper",
  description:
    "Have Gemini challenge your analysis or plan: assumptions, edge cases, alternatives and risks. Pick it before a costly decision.",
  input: z.object({
    current_analysis: z.string().min(1),
    problem_context: z.string().optional(),
    focus_areas: z.array(z.string()).optional(),
    files: files.optional(),
    ...modelInput(0.7, "max"),
  }),
  paths: ["files"],

  run(input, call) {
    const details = {
      Problem: input.problem_context,
      Analysis: input.current_analysis,
      "Focus areas": input.focus_areas?.join("\n"),
    };
    return runConsultation({ tool: "think_deeper", details, role: "thinkDeeper" }, input, call);
  },
});
