import * as z from "zod";
import { defineLens, filePath, option } from "./lens.js";

const input = z.object({
  path: filePath,
  fail_on: z
    .enum(["error", "warning", "info", "none"])
    .optional()
    .describe("The least severe issue that fails the call. Default: error."),
});

/** The same tool for each program that audits one file. */
const defineAudit = (name: string, description: string, command: string[] = []) =>
  defineLens({
    name,
    description,
    input,
    paths: ["path"],
    arguments: ({ path, fail_on }) => [...command, path, "--json", ...option("--fail-on", fail_on)],
  });

export const booklensAudit = defineAudit(
  "booklens_audit",
  "Audit an EPUB's accessibility. Pick it before publishing a book.",
  ["audit"],
);

export const officelensAudit = defineAudit(
  "officelens_audit",
  "Audit a DOCX or PPTX file's accessibility. Pick it before sharing a Word or PowerPoint document.",
);

export const odflensAudit = defineAudit(
  "odflens_audit",
  "Audit an ODT, ODS or ODP file's accessibility. Pick it before sharing an OpenDocument file.",
);

export const iconlensAudit = defineAudit(
  "iconlens_audit",
  "Audit a standalone SVG's accessibility. Pick it when an icon or a graphic changes.",
);
