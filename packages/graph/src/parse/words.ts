const UNSPACED_CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const IDENTIFIER = /[\p{L}\p{N}\p{M}_]+/gu;
/** An identifier of several words. Longer ones are hashes and encoded data. */
const COMPOUND = /\b\w{1,32}?(?:[a-z\d][A-Z]|[A-Z][a-z]{2}|_[^\W_])\w{0,32}\b/g;
const BOUNDARY = /_+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;

/** Scripts that have no spaces are taken a character at a time. */
const spaced = (text: string) =>
  /[\u0e00-\uffff]/.test(text) ? text.replace(UNSPACED_CHARACTER, " $& ") : text;

export const identifiersIn = (text: string): string[] => spaced(text).match(IDENTIFIER) ?? [];

export const subWordsOf = (identifier: string) =>
  identifier
    .split(BOUNDARY)
    .filter(Boolean)
    .map((word) => word.toLowerCase());

/** An identifier's sub-words and, where there are several, all of them joined. */
export function spellingsOf(identifier: string): string[] {
  const words = subWordsOf(identifier);
  return words.length > 1 ? [words.join(""), ...words] : words;
}

const MAX_CACHED = 100_000;
const spellings = new Map<string, string>();

function spell(identifier: string): string {
  let spelled = spellings.get(identifier);
  if (spelled === undefined) {
    if (spellings.size > MAX_CACHED) spellings.clear();
    spelled = spellingsOf(identifier).join(" ");
    spellings.set(identifier, spelled);
  }
  return spelled;
}

/** Prepares text for SQLite, which splits and stems words but knows nothing of identifiers. */
export const toTerms = (text: string) => spaced(text).replace(COMPOUND, spell);
