import { answerQuestion, answerSchema } from "@codelens/core/questions";
import * as z from "zod";
import { fileInput, fileTool } from "./file-tool.js";

export const askAboutCode = fileTool({
  name: "ask_about_code",
  description:
    "Answer a question about one file, citing its lines. Pick it to understand code without reading it all.",
  input: z.strictObject({ question: z.string().min(1).max(2000), ...fileInput }),
  result: answerSchema,
  errorCode: "E_ASK_CODE",
  command: { name: "ask", arguments: ["filePath", "question"] },
  analyse: (file, options, { question }) => answerQuestion(file, question, options),

  view: ({ answer, codeReferences, confidence }) => [
    { markdown: answer },
    {
      title: "References",
      list: codeReferences.map(
        ({ target, line, explanation }) => `${target}, line ${line}: ${explanation}`,
      ),
    },
    { text: `Confidence: ${confidence}.` },
  ],
});
