/** English filler, and the words with which commit subjects begin. */
const FILLER = new Set(
  `about add added adds after all also and any are before but can chore does don doesn feat fix fixed
  fixes for from has have how instead into its make more not now only our perf refactor remove removed
  should some than that the their then this update updated use using via was were what when where
  which while who why will with without`.split(/\s+/),
);

export const wordsOf = (text: string): string[] => [
  ...new Set(text.toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu)),
];

/** The words of a query that someone would search for. */
export const keywordsOf = (text: string): string[] =>
  wordsOf(text).filter((word) => !FILLER.has(word) && !/^(\d+|\w{1,2})$/.test(word));
