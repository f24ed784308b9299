import { auditArguments, auditInput, defineLens } from "./lens.js";

export const odflensAudit = defineLens({
  name: "odflens_audit",
  description:
    "Audit an ODT, ODS or ODP file's accessibility. Pick it before sharing an OpenDocument file.",
  input: auditInput,
  paths: ["path"],
  arguments: auditArguments,
});
