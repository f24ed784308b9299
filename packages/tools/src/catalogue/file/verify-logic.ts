import { verificationSchema, verifyByRunning } from "@codelens/core/questions";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { analyseFile, fileFacts, fileInput } from "../../inputs/file.js";
import { fileView } from "./file-view.js";

export const verifyLogic = defineTool({
  name: "verify_logic",
  toolset: "file",
  description:
    "Check a claim about one file by running it as Python in Gemini's sandbox, translated if need be. Pick it for pure logic such as arithmetic or parsing.",
  input: z.strictObject({ question: z.string().min(1).max(2000), ...fileInput }),
  result: verificationSchema.extend(fileFacts),
  replies: envelope("E_VERIFY_LOGIC"),
  work: "model",
  command: { name: "verify", arguments: ["filePath", "question"] },
  paths: ["filePath"],

  run: (input, call) =>
    analyseFile(input, call, (file, options) => verifyByRunning(file, input.question, options)),

  view: ({ answer, verified, codeBlocks, executionResults, ...file }) =>
    fileView(file, [
      { heading: verified ? "Every run passed" : "Not verified" },
      { markdown: answer },
      ...codeBlocks,
      ...executionResults.flatMap(({ outcome, output }) => [
        { text: `Run: \`${outcome}\`` },
        ...(output ? [{ code: output }] : []),
      ]),
    ]),
});
