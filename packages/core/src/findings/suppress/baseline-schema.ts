import { SEVERITIES } from "@codelens/findings";
import * as z from "zod";
import type { Baseline } from "./baseline.js";

const note = z.string().optional();

/** Loose, so that rewriting the file loses nothing that someone added to it. */
export const baselineSchema: z.ZodType<Baseline> = z.looseObject({
  version: z.literal(1),
  findings: z.array(
    z.looseObject({
      fingerprint: z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^[\da-f]{16}$/, "a fingerprint is 16 hexadecimal digits"),
      severity: z
        .string()
        .trim()
        .toLowerCase()
        .pipe(z.enum(SEVERITIES))
        .optional()
        .catch(undefined),
      rule: note,
      file: note,
      title: note,
      reason: note,
    }),
  ),
});
