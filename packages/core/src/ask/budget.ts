import { type Bundle, estimateTokens, toBundles, totalTokens } from "./bundles.js";
import type { Part } from "./parts.js";

/** Bundles the riskiest parts that fit under the cap, and says which are left out. */
export function fitBudget(
  parts: Part[],
  maxTokens: number,
  everything = toBundles(parts),
): { bundles: Bundle[]; leftOut: Part[] } {
  if (totalTokens(everything) <= maxTokens) return { bundles: everything, leftOut: [] };

  // A file too large for the cap by itself goes last, so that it does not keep out all the others.
  const tokensOfFile = new Map<string, number>();
  for (const part of parts) {
    tokensOfFile.set(part.path, (tokensOfFile.get(part.path) ?? 0) + estimateTokens([part]));
  }
  const priority = (part: Part) =>
    (tokensOfFile.get(part.path) ?? 0) > maxTokens ? -1 : part.risk;
  const ranked = parts.toSorted((a, b) => priority(b) - priority(a));

  let fitting = 0;
  let tooMany = ranked.length;
  while (tooMany - fitting > 1) {
    const middle = Math.floor((fitting + tooMany) / 2);
    if (totalTokens(toBundles(ranked.slice(0, middle))) <= maxTokens) fitting = middle;
    else tooMany = middle;
  }
  return { bundles: toBundles(ranked.slice(0, fitting)), leftOut: ranked.slice(fitting) };
}
