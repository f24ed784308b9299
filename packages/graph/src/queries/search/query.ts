import { identifiersIn, termsOf } from "../../text/words.js";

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
  /** The stems of their sub-words. */
  words: string[];
  /** Whole identifiers of several words, and pairs of neighbouring words as one. */
  compounds: string[];
}

export function readQuery(text: string): Query {
  const typed = identifiersIn(text.slice(0, MAX_QUERY));
  const telling = typed.filter((each) => !FILLER.has(each.toLowerCase()));
  const identifiers = [...new Set(telling.length > 0 ? telling : typed)].slice(0, MAX_WORDS);
  const terms = identifiers.map(termsOf);
  const pairs = identifiers
    .slice(1)
    .flatMap((each, index) => termsOf(`${identifiers[index]}_${each}`).whole ?? []);
  return {
    identifiers,
    words: [...new Set(terms.flatMap(({ parts }) => parts))].slice(0, MAX_WORDS),
    compounds: [...new Set([...terms.flatMap(({ whole }) => whole ?? []), ...pairs])],
  };
}
