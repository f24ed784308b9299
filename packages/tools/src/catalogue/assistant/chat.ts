import * as z from "zod";
import { defineTool } from "../../calls/tool.js";
import { files, runConsultation } from "./consultation.js";
import { modelInput } from "./model-choice.js";
import { ASSISTANT } from "./replies.js";

export const chat = defineTool({
  ...ASSISTANT,
  name: "chat",
  description:
    "Ask Gemini anything, with files or folders as context. Pick it for a second opinion or an open question.",
  input: z.object({
    prompt: z.string().min(1),
    files: files.optional(),
    ...modelInput(0.5),
  }),
  command: { name: "chat", arguments: ["prompt", "files"] },
  paths: ["files"],

  run(input, call) {
    const details = { Prompt: input.prompt };
    return runConsultation({ tool: "chat", details, role: "chat" }, input, call);
  },
});
