import { defineAudit } from "./lens.js";

export const iconlensAudit = defineAudit(
  "iconlens_audit",
  "Audit a standalone SVG's accessibility. Pick it when an icon or a graphic changes.",
);
