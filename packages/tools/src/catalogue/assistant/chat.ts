import * as z from "zod";
import { consultationTool, files, modelInput } from "./consultation.js";

export const chat = consultationTool({
  name: "chat",
  description:
    "Ask Gemini anything, with files or folders as context. Pick it for a second opinion or an open question.",
  input: z.object({
    prompt: z.string().min(1),
    files: files.optional(),
    ...modelInput(0.5),
  }),
  command: { name: "chat", arguments: ["prompt", "files"] },
  role: "chat",
  details: (input) => ({ Prompt: input.prompt }),
});
