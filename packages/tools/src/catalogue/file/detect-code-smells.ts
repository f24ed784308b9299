import { findSmells, smellsSchema } from "@codelens/core/questions";
import * as z from "zod";
import { fileInput, fileTool } from "./file-tool.js";

export const detectCodeSmells = fileTool({
  name: "detect_code_smells",
  description:
    "Find structural smells in one file, such as dead code or deep nesting. Pick it to judge upkeep; for bugs, use review_changes.",
  input: z.strictObject(fileInput),
  result: smellsSchema,
  errorCode: "E_DETECT_CODE_SMELLS",
  command: { name: "smells", arguments: ["filePath"] },
  analyse: findSmells,

  view: ({ summary, overallHealth, smells }) => [
    { text: `Health: ${overallHealth.replace("_", " ")}. ${summary}` },
    ...smells.flatMap((smell) => [
      {
        heading: `${smell.target}, line ${smell.line} (${smell.severity}, ${smell.type.replaceAll("_", " ")})`,
      },
      { text: smell.explanation },
      { text: `Change: ${smell.suggestion}` },
    ]),
  ],
});
