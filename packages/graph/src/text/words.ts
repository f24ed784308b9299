import { stemmer } from "stemmer";

/** Scripts that have no spaces are taken a character at a time. */
const IDENTIFIER =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}_]){1,200}/gu;
const ASCII_IDENTIFIER = /\w{1,200}/g;
const BOUNDARY = /_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
/** Longer ones are hashes and encoded data. */
const MAX_WORD = 64;

export function identifiersIn(text: string): string[] {
  return text.match(/[^\0-\x7f]/.test(text) ? IDENTIFIER : ASCII_IDENTIFIER) ?? [];
}

const termOf = (word: string) =>
  stemmer(
    word
      .toLowerCase()
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, ""),
  );

/** The search terms of one identifier: its sub-words and, where there are several, all of them joined. */
export function termsOf(identifier: string): { parts: string[]; whole?: string } {
  if (identifier.length > MAX_WORD) return { parts: [] };
  const words = identifier.split(BOUNDARY).filter(Boolean);
  return { parts: words.map(termOf), whole: words.length > 1 ? termOf(words.join("")) : undefined };
}

const MAX_REMEMBERED = 100_000;

/** Turns text into its terms, with spaces between. It remembers identifiers, since code repeats them. */
export function termWriter(): (text: string) => string {
  const known = new Map<string, string>();
  return (text) => {
    if (known.size > MAX_REMEMBERED) known.clear();
    const terms = identifiersIn(text);
    for (let index = 0; index < terms.length; index++) {
      const identifier = terms[index] as string;
      let written = known.get(identifier);
      if (written === undefined) {
        const { parts, whole } = termsOf(identifier);
        written = (whole ? [whole, ...parts] : parts).join(" ");
        known.set(identifier, written);
      }
      terms[index] = written;
    }
    return terms.join(" ");
  };
}
