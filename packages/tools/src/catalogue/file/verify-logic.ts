import { verificationSchema, verifyByRunning } from "@codelens/core/questions";
import * as z from "zod";
import { fileInput, fileTool } from "./file-tool.js";

export const verifyLogic = fileTool({
  name: "verify_logic",
  description:
    "Check a claim about one file by running it as Python in Gemini's sandbox, translated if need be. Pick it for pure logic such as arithmetic or parsing.",
  input: z.strictObject({ question: z.string().min(1).max(2000), ...fileInput }),
  result: verificationSchema,
  errorCode: "E_VERIFY_LOGIC",
  command: { name: "verify", arguments: ["filePath", "question"] },
  analyse: (file, options, { question }) => verifyByRunning(file, question, options),

  view: ({ answer, verified, codeBlocks, executionResults }) => [
    { heading: verified ? "Every run passed" : "Not verified" },
    { markdown: answer },
    ...codeBlocks,
    ...executionResults.flatMap(({ outcome, output }) => [
      { text: `Run: \`${outcome}\`` },
      ...(output ? [{ code: output }] : []),
    ]),
  ],
});
