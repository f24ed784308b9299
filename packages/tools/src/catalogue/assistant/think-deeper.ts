import * as z from "zod";
import { consultationTool, files, modelInput } from "./consultation.js";

export const thinkDeeper = consultationTool({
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
  role: "thinkDeeper",
  details: (input) => ({
    Problem: input.problem_context,
    Analysis: input.current_analysis,
    "Focus areas": input.focus_areas?.join("\n"),
  }),
});
