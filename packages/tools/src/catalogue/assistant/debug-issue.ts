import * as z from "zod";
import { consultationTool, files, modelInput } from "./consultation.js";

export const debugIssue = consultationTool({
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
  role: "debug",
  details: (input) => ({
    Error: input.error_description,
    "Trace or logs": input.error_context,
    Runtime: input.runtime_info,
    "Earlier attempts": input.previous_attempts,
  }),
});
