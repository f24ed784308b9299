import { defineAudit } from "./lens.js";

export const odflensAudit = defineAudit(
  "odflens_audit",
  "Audit an ODT, ODS or ODP file's accessibility. Pick it before sharing an OpenDocument file.",
);
