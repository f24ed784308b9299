import { stemmer } from "stemmer";
import { identifiersIn, spellingsOf } from "../../../parse/words.js";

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
