import { documentationSchema, writeDocumentation } from "@codelens/core/questions";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { analyseFile, fileFacts, fileInput } from "../../inputs/file.js";
import { fileView } from "./file-view.js";

export const generateDocumentation = defineTool({
  name: "generate_documentation",
  toolset: "file",
  description:
    "Write doc comments for one file's public declarations, ready to paste. Pick it when a file lacks them.",
  input: z.strictObject(fileInput),
  result: documentationSchema.extend(fileFacts),
  replies: envelope("E_GENERATE_DOCUMENTATION"),
  work: "model",
  command: { name: "docs", arguments: ["filePath"] },
  paths: ["filePath"],

  run: (input, call) => analyseFile(input, call, writeDocumentation),

  view: ({ summary, docBlocks, totalExports, language, ...file }) =>
    fileView(file, [
      { text: `${summary} Documented ${docBlocks.length} of ${totalExports}.` },
      ...docBlocks.flatMap((block) => [
        { heading: `${block.target}, line ${block.line}` },
        { code: `${block.documentation}\n${block.signature}`, language },
        ...(block.example ? [{ text: "Example:" }, { code: block.example, language }] : []),
      ]),
    ]),
});
