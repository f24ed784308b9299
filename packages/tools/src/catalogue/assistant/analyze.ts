import * as z from "zod";
import { defineTool } from "../../calls/tool.js";
import { files, runConsultation } from "./consultation.js";
import { modelInput } from "./model-choice.js";
import { ASSISTANT } from "./replies.js";

export const analyze = defineTool({
  ...ASSISTANT,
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
  paths: ["files"],

  run(input, call) {
    const details = {
      Question: input.question,
      "Analysis type": input.analysis_type,
      "Output format": input.output_format,
    };
    return runConsultation(
      { tool: "analyze", details, role: "analyze", needsFiles: true },
      input,
      call,
    );
  },
});
