import * as z from "zod";
import { defineLens, filePath, option } from "./lens.js";

export const booklensFix = defineLens({
  name: "booklens_fix",
  description:
    "Write a copy of an EPUB with its accessibility faults repaired. Pick it after booklens_audit.",
  input: z.object({ path: filePath, out: filePath.optional(), dry_run: z.boolean().optional() }),
  paths: ["path", "out"],
  writes: true,
  arguments: ({ path, out, dry_run }) => [
    "fix",
    path,
    "--json",
    ...option("-o", out),
    ...(dry_run ? ["--dry-run"] : []),
  ],
});
