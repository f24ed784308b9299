import { auditArguments, auditInput, defineLens } from "./lens.js";

export const booklensAudit = defineLens({
  name: "booklens_audit",
  description: "Audit an EPUB's accessibility. Pick it before publishing a book.",
  input: auditInput,
  paths: ["path"],
  arguments: (input) => ["audit", ...auditArguments(input)],
});
