import { count } from "@codelens/findings";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { fileFacts, filePath, loadFile as load } from "../../inputs/file.js";

export const loadFile = defineTool({
  name: "load_file",
  toolset: "file",
  description:
    "Make a file the current one, before several calls on it. Calls no model. For one call, pass filePath to that tool.",
  input: z.strictObject({
    filePath: filePath.describe("Absolute, or relative to the workspace root."),
  }),
  result: z.object({
    fileRef: z.string(),
    ...fileFacts,
    lineCount: z.int(),
    sizeChars: z.int(),
    cachedAt: z.int(),
    message: z.string(),
  }),
  replies: envelope("E_LOAD_FILE"),
  work: "quick",
  paths: ["filePath"],

  async run(input, call) {
    const { subject, ...facts } = await call.session.file.replace(load(input.filePath, call));
    const { language, lines } = subject;
    const message = `The current file is ${subject.source.file.path} (${language}, ${count(lines.length, "line")}).`;
    return {
      fileRef: "internal://file/current",
      ...facts,
      language,
      lineCount: lines.length,
      message,
    };
  },

  view: ({ message }) => [{ text: message }],
});
