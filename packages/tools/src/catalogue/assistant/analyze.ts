import * as z from "zod";
import { consultationTool, files, modelInput } from "./consultation.js";

export const analyze = consultationTool({
  name: "analyze",
  description:
    "Answer a question across many files or folders, such as how a design fits together. For one file, use ask_about_code.",
  input: z.object({
    files: files.min(1),
    question: z.string().min(1),
    analysis_type: z
      .enum(["architecture", "performance", "security", "quality", "general"])
      .optional(),
    output_format: z.enum(["detailed", "summary", "actionable"]).default("detailed"),
    ...modelInput(0.2),
  }),
  role: "analyze",
  needsFiles: true,
  details: (input) => ({
    Question: input.question,
    "Analysis type": input.analysis_type,
    "Output format": input.output_format,
  }),
});
