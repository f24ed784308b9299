import { refactoringSchema, suggestRefactoring } from "@codelens/core/questions";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { analyseFile, fileFacts, fileInput } from "../../inputs/file.js";
import { fileView } from "./file-view.js";

export const refactorCode = defineTool({
  name: "refactor_code",
  toolset: "file",
  description:
    "Suggest concrete refactorings of one file that keep its behaviour. Pick it when asked to clean a file up.",
  input: z.strictObject({ ...fileInput, maxSuggestions: z.int().min(1).max(15).default(10) }),
  result: refactoringSchema.extend(fileFacts),
  replies: envelope("E_REFACTOR_CODE"),
  work: "model",
  command: { name: "refactor", arguments: ["filePath"] },
  paths: ["filePath"],

  run: (input, call) =>
    analyseFile(input, call, (file, options) =>
      suggestRefactoring(file, input.maxSuggestions, options),
    ),

  view: ({ summary, suggestions, ...file }) =>
    fileView(file, [
      { text: summary },
      ...suggestions.flatMap((item) => [
        { heading: `${item.target}, line ${item.line} (${item.priority}, ${item.category})` },
        { text: item.currentIssue },
        { text: `Change: ${item.suggestion}` },
      ]),
    ]),
});
