import { type Bundle, bareTokens, toBundles } from "./bundles.js";
import type { Part } from "./chunks.js";

/** Bundles the riskiest parts that fit under the cap with no context, and says which are left out. */
export function fitBudget(
  parts: Part[],
  maxTokens: number,
  maxBytes: number,
  everything = toBundles(parts, maxBytes),
): { bundles: Bundle[]; leftOut: Part[] } {
  if (bareTokens(everything) <= maxTokens) return { bundles: everything, leftOut: [] };

  // A file too large for the cap by itself goes last, so that it does not keep out all the others.
  const tokensOfFile = new Map<string, number>();
  for (const part of parts.filter(({ pass }) => !pass)) {
    tokensOfFile.set(part.path, (tokensOfFile.get(part.path) ?? 0) + bareTokens([[part]]));
  }
  const isOver = (part: Part) => Number((tokensOfFile.get(part.path) ?? 0) > maxTokens);
  const isRepeat = (part: Part) => Number(part.pass !== undefined);
  const ranked = parts.toSorted(
    (a, b) =>
      isOver(a) - isOver(b) || isRepeat(a) - isRepeat(b) || (isOver(a) ? 0 : b.risk - a.risk),
  );

  let fitting = 0;
  let tooMany = ranked.length;
  while (tooMany - fitting > 1) {
    const middle = Math.floor((fitting + tooMany) / 2);
    if (bareTokens(toBundles(ranked.slice(0, middle), maxBytes)) <= maxTokens) fitting = middle;
    else tooMany = middle;
  }
  return { bundles: toBundles(ranked.slice(0, fitting), maxBytes), leftOut: ranked.slice(fitting) };
}
