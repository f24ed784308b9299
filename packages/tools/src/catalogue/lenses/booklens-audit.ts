import { defineAudit } from "./lens.js";

export const booklensAudit = defineAudit(
  "booklens_audit",
  "Audit an EPUB's accessibility. Pick it before publishing a book.",
  ["audit"],
);
