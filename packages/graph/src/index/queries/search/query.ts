import { stemmer } from "stemmer";
import { identifiersIn, subWordsOf } from "../../../parse/words.js";
import { stemReader } from "./stems.js";

/** Of a longer query, only the start counts. */
export const MAX_QUERY = 4000;
const MAX_WORDS = 24;

/** Words that say nothing of where to look, in a question or a commit's subject. */
const FILLER = new Set(
  "a an and are as at be by can do does for from how in into is it its not of on or our should that the this to was we what when where which who why with".split(
    " ",
  ),
);

export interface Query {
  /** As typed, less filler. */
  identifiers: string[];
  wordCount: number;
  /** Their sub-words, whole identifiers, and neighbouring words joined: one for each stem. */
  terms: string[];
  stems: string[];
  stemsOf(text: string): string[];
}

export function readQuery(text: string): Query {
  const typed = identifiersIn(text.slice(0, MAX_QUERY));
  const identifiers = [...new Set(withoutFiller(typed))].slice(0, MAX_WORDS);
  const words = [...new Set(withoutFiller(identifiers.flatMap(subWordsOf)))].slice(0, MAX_WORDS);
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

function withoutFiller(words: string[]): string[] {
  const telling = words.filter((word) => !FILLER.has(word.toLowerCase()));
  return telling.length > 0 ? telling : words;
}
