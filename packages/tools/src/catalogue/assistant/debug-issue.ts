import * as z from "zod";
import { defineTool } from "../../calls/tool.js";
import { files, runConsultation } from "./consultation.js";
import { modelInput } from "./model-choice.js";
import { ASSISTANT } from "./replies.js";

export const debugIssue = defineTool({
  ...ASSISTANT,
  name: "debug_issue",
  description:
    "Get ranked root causes of an error, each with a way to check it. Pick it when the cause of a failure is unclear.",
  input: z.object({
    error_description: z.string().min(1),
    error_context: z.string().optional().describe("A stack trace or logs."),
    files: files.optional(),
    runtime_info: z.string().optional(),
    previous_attempts: z.string().optional(),
    ...modelInput(0.2),
  }),
  command: { name: "debug", arguments: ["error_description", "files"] },
  paths: ["files"],

  run(input, call) {
    const details = {
      Error: input.error_description,
      "Trace or logs": input.error_context,
      Runtime: input.runtime_info,
      "Earlier attempts": input.previous_attempts,
    };
    return runConsultation({ tool: "debug_issue", details, role: "debug" }, input, call);
  },
});
