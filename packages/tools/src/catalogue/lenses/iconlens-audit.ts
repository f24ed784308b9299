import { auditArguments, auditInput, defineLens } from "./lens.js";

export const iconlensAudit = defineLens({
  name: "iconlens_audit",
  description: "Audit a standalone SVG's accessibility. Pick it when an icon or a graphic changes.",
  input: auditInput,
  paths: ["path"],
  arguments: auditArguments,
});
