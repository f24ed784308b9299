import { answerQuestion, answerSchema } from "@codelens/core/questions";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { analyseFile, fileFacts, fileInput } from "../../inputs/file.js";
import { fileView } from "./file-view.js";

export const askAboutCode = defineTool({
  name: "ask_about_code",
  toolset: "file",
  description:
    "Answer a question about one file, citing its lines. Pick it to understand code without reading it all.",
  input: z.strictObject({ question: z.string().min(1).max(2000), ...fileInput }),
  result: answerSchema.extend(fileFacts),
  replies: envelope("E_ASK_CODE"),
  work: "model",
  command: { name: "ask", arguments: ["filePath", "question"] },
  paths: ["filePath"],

  run: (input, call) =>
    analyseFile(input, call, (file, options) => answerQuestion(file, input.question, options)),

  view: ({ answer, codeReferences, confidence, ...file }) =>
    fileView(file, [
      { markdown: answer },
      {
        title: "References",
        list: codeReferences.map(
          ({ target, line, explanation }) => `${target}, line ${line}: ${explanation}`,
        ),
      },
      { text: `Confidence: ${confidence}.` },
    ]),
});
