/** Beyond these, a check stops and the review is incomplete. */
export const LIMITS = {
  /** Of the changed files, and as many again of the others. */
  parsedChars: 96_000_000,
  /** Of the changed files, and of those that use them. The rest is room for what these import. */
  comparedChars: 48_000_000,
  filesWithName: 10_000,
  names: 20_000,
  findings: 2000,
};

export const FEWER_FILES = "Review fewer files at a time.";
export const TOO_MANY_FINDINGS = `it lists ${LIMITS.findings} findings, and there are more.`;
export const TOO_MANY_HITS = "a name that changed stands in more code than a review parses.";
