import { findSmells, smellsSchema } from "@codelens/core/questions";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { analyseFile, fileFacts, fileInput } from "../../inputs/file.js";
import { fileView } from "./file-view.js";

export const detectCodeSmells = defineTool({
  name: "detect_code_smells",
  toolset: "file",
  description:
    "Find structural smells in one file, such as dead code or deep nesting. Pick it to judge upkeep; for bugs, use review_changes.",
  input: z.strictObject(fileInput),
  result: smellsSchema.extend(fileFacts),
  replies: envelope("E_DETECT_CODE_SMELLS"),
  work: "model",
  command: { name: "smells", arguments: ["filePath"] },
  paths: ["filePath"],

  run: (input, call) => analyseFile(input, call, findSmells),

  view: ({ summary, overallHealth, smells, ...file }) =>
    fileView(file, [
      { text: `Health: ${overallHealth.replace("_", " ")}. ${summary}` },
      ...smells.flatMap((smell) => [
        {
          heading: `${smell.target}, line ${smell.line} (${smell.severity}, ${smell.type.replaceAll("_", " ")})`,
        },
        { text: smell.explanation },
        { text: `Change: ${smell.suggestion}` },
      ]),
    ]),
});
