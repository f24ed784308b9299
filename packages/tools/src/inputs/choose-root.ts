import * as z from "zod";
import type { Call } from "../calls/tool.js";
import { placeInside } from "./roots.js";

export const rootInput = z
  .string()
  .min(1)
  .optional()
  .describe("Which folder, if the workspace has several.");

/** The one folder that a call works in. Where it passes over others unasked, it warns. */
export async function chooseRoot(typed: string | undefined, call: Call): Promise<string> {
  const roots = await call.roots();
  if (typed) return (await placeInside(roots, typed)).real;
  const [first = "", ...others] = roots;
  if (others.length > 0) {
    call.warnings.push(`Only ${first} was read. Call again with root for ${others.join(" and ")}.`);
  }
  return first;
}
