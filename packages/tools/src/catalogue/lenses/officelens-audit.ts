import { auditArguments, auditInput, defineLens } from "./lens.js";

export const officelensAudit = defineLens({
  name: "officelens_audit",
  description:
    "Audit a DOCX or PPTX file's accessibility. Pick it before sharing a Word or PowerPoint document.",
  input: auditInput,
  paths: ["path"],
  arguments: auditArguments,
});
