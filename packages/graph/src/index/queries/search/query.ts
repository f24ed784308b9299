import { stemmer } from "stemmer";
import { identifiersIn, spellingsOf, subWordsOf } from "../../../parse/words.js";

/** Of a longer query, only the start counts. */
export const MAX_QUERY = 4000;
const MAX_WORDS = 24;

/** Words that say nothing of where to look, in a question or a commit's subject. */
const STOP_WORDS = new Set(
  "a an and are as at be by can do does for from how in into is it its not of on or our should that the this to was we what when where which who why with".split(
    " ",
  ),
);

export interface Query {
  /** As typed, without stop words. */
  identifiers: string[];
  wordCount: number;
  /** Their sub-words, whole identifiers, and neighbouring words joined: one for each stem. */
  terms: string[];
  stems: string[];
  stemsOf(text: string): string[];
}

export function readQuery(text: string): Query {
  const typed = identifiersIn(text.slice(0, MAX_QUERY));
  const identifiers = [...new Set(withoutStopWords(typed))].slice(0, MAX_WORDS);
  const words = [...new Set(withoutStopWords(identifiers.flatMap(subWordsOf)))].slice(0, MAX_WORDS);
  const wholes = identifiers.map((each) => subWordsOf(each).join(""));
  const pairs = wholes.slice(1).map((each, index) => wholes[index] + each);
  const byStem = new Map(
    [...pairs, ...wholes, ...words].filter(Boolean).map((term) => [stemmer(term), term]),
  );
  return {
    identifiers,
    wordCount: words.length,
    terms: [...byStem.values()],
    stems: [...byStem.keys()],
    stemsOf: stemReader(),
  };
}

function withoutStopWords(words: string[]): string[] {
  const kept = words.filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  return kept.length > 0 ? kept : words;
}

/** Gives the stems of a text's words and sub-words, to match text that SQLite does not hold. */
export function stemReader(): (text: string) => string[] {
  const known = new Map<string, string[]>();
  return (text) =>
    identifiersIn(text).flatMap((identifier) => {
      const stems = known.get(identifier) ?? spellingsOf(identifier).map(stemmer);
      known.set(identifier, stems);
      return stems;
    });
}
