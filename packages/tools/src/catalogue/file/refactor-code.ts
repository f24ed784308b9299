import { refactoringSchema, suggestRefactoring } from "@codelens/core/questions";
import * as z from "zod";
import { fileInput, fileTool } from "./file-tool.js";

export const refactorCode = fileTool({
  name: "refactor_code",
  description:
    "Suggest concrete refactorings of one file that keep its behaviour. Pick it when asked to clean a file up.",
  input: z.strictObject({ ...fileInput, maxSuggestions: z.int().min(1).max(15).default(10) }),
  result: refactoringSchema,
  errorCode: "E_REFACTOR_CODE",
  command: { name: "refactor", arguments: ["filePath"] },
  analyse: (file, options, input) => suggestRefactoring(file, input.maxSuggestions, options),

  view: ({ summary, suggestions }) => [
    { text: summary },
    ...suggestions.flatMap((item) => [
      { heading: `${item.target}, line ${item.line} (${item.priority}, ${item.category})` },
      { text: item.currentIssue },
      { text: `Change: ${item.suggestion}` },
    ]),
  ],
});
