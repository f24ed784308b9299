import { documentationSchema, writeDocumentation } from "@codelens/core/questions";
import * as z from "zod";
import { fileInput, fileTool } from "./file-tool.js";

export const generateDocumentation = fileTool({
  name: "generate_documentation",
  description:
    "Write doc comments for one file's public declarations, ready to paste. Pick it when a file lacks them.",
  input: z.strictObject(fileInput),
  result: documentationSchema,
  errorCode: "E_GENERATE_DOCUMENTATION",
  command: { name: "docs", arguments: ["filePath"] },
  analyse: writeDocumentation,

  view: ({ summary, docBlocks, totalExports, language }) => [
    { text: `${summary} Documented ${docBlocks.length} of ${totalExports}.` },
    ...docBlocks.flatMap((block) => [
      { heading: `${block.target}, line ${block.line}` },
      { code: `${block.documentation}\n${block.signature}`, language },
      ...(block.example ? [{ text: "Example:" }, { code: block.example, language }] : []),
    ]),
  ],
});
