export const MEASURES = ["successRate", "recallAtK", "mrr", "precisionAtK"] as const;

/** For one task, or the mean over several. Each is from 0 to 1. */
export type Score = Record<(typeof MEASURES)[number], number>;

export function scoreAnswer(returned: string[], expected: string[]): Score {
  const isExpected = (path: string) => expected.includes(path);
  const hits = returned.filter(isExpected).length;
  if (hits === 0) return { successRate: 0, recallAtK: 0, mrr: 0, precisionAtK: 0 };
  return {
    successRate: 1,
    recallAtK: hits / expected.length,
    mrr: 1 / (returned.findIndex(isExpected) + 1),
    precisionAtK: hits / returned.length,
  };
}
