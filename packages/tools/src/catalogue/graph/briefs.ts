import { groupBy } from "@codelens/findings/lists";
import type { Neighbour, Target, UseSite } from "@codelens/graph/indexed";

/** A hit without its provenance. Of its chain, the line and the symbol that it leads through are kept. */
export function briefHit<Hit extends Neighbour>(hit: Hit) {
  const { chain, symbolId, provenance, confidenceLabel, ...rest } = hit as Hit &
    Partial<Record<"provenance" | "confidenceLabel", string>>;
  const last = chain.at(-1);
  const through = last?.reversed
    ? (last.toSymbol ?? last.toPath)
    : (last?.fromSymbol ?? last?.fromPath);
  return {
    ...rest,
    line: last?.reversed ? last.source?.startLine : undefined,
    through: chain.length > 1 ? through : undefined,
  };
}

/** Its id is `path#symbol`. */
export function briefTarget<T extends Target>({ symbolId, signature, ...rest }: T) {
  return rest;
}

/** Beyond this many uses, naming each caller would take more room than their code. */
const MAX_USES_BY_CALLER = 20;

/**
 * One entry for each caller, or for each file in tests and in a long list. A use reads `LINE: CODE`,
 * and `LINE,LINE: CODE` where several lines are the same.
 */
export function briefUses(uses: UseSite[], hasSeveralTargets: boolean) {
  const entryOf = (use: UseSite & { stale?: true }) => ({
    path: use.path,
    symbol: use.isTest || uses.length > MAX_USES_BY_CALLER ? undefined : use.symbol,
    match: use.match,
    causedBy: hasSeveralTargets ? use.causedBy : undefined,
    stale: use.stale,
  });
  return [...groupBy(uses, (use) => JSON.stringify(entryOf(use))).values()].map((all) => ({
    ...entryOf(all[0] as UseSite),
    uses: [
      ...groupBy(
        all.sort((a, b) => a.line - b.line),
        ({ code }) => code,
      ),
    ].map(([code, same]) => `${same.map(({ line }) => line)}: ${code}`),
  }));
}

/** The list of a brief reply that each of these becomes part of. */
const BRIEF_LISTS: Record<string, string> = {
  uses: "callers",
  indirectCallers: "callers",
  testUses: "affectedTests",
  otherTests: "affectedTests",
};

/** The counts of `omitted` for the lists of a brief reply. */
export function briefOmitted(omitted: Record<string, number>, lists: string[]) {
  const counts: Record<string, number> = {};
  for (const list of lists) {
    const name = BRIEF_LISTS[list] ?? list;
    if (list in omitted) counts[name] = (counts[name] ?? 0) + (omitted[list] ?? 0);
  }
  return counts;
}
