import { defineAudit } from "./lens.js";

export const officelensAudit = defineAudit(
  "officelens_audit",
  "Audit a DOCX or PPTX file's accessibility. Pick it before sharing a Word or PowerPoint document.",
);
