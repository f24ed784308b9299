/** Generated text falls into many short runs of letters and digits; names fall into few long ones. */
export function looksGenerated(value: string): boolean {
  if (value.length < 12) return false;
  if (/^([a-z]{24,}|[A-Z]{24,})$/.test(value)) return hasRandomLetters(value);
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const length = runs.join("").length;
  if (length < value.length * 0.6 || shareOfWords(value) >= 0.75) return false;
  const joins = value.match(/[a-z](?=[\dA-Z])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  const symbols = value.match(/[!#$%&()*+=@^]/g)?.length ?? 0;
  return /\d/.test(value)
    ? joins + symbols / 2 >= Math.min(8, value.length / 5) && length / runs.length <= 3.4
    : joins >= 3 && length / runs.length <= 2.6;
}

/** Random letters have fewer vowels than words that are run together, and more rare consonants. */
function hasRandomLetters(value: string): boolean {
  const share = (letters: RegExp) => (value.match(letters)?.length ?? 0) / value.length;
  return share(/[aeiou]/gi) < 0.3 && share(/[jkqvwxz]/gi) > 0.12;
}

const WORD = /[A-Z][a-z]{2,}|[a-z]{4,}|[A-Z]{4,}(?![a-z])/g;
const UNPRONOUNCEABLE = /^[^aeiouy]+$|[^aeiouy]{5}|q[^ul]|[jvwxz][bdfgjkmqvwxz]|[bcdfgkmp][jqvxz]/i;
/** Digests, UUIDs, escapes in a URL and the paths of a drawing. */
const NOT_RANDOM =
  /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32,}|(?:%[\dA-F]{2}\w{0,12}?){2,}|^[\dMLHVCSZ-]+$/gi;

/** Stricter, for a value with no name to go by: `Pbkdf2Sha256Hasher` has short runs too. */
export function looksRandom(text: string): boolean {
  const value = text.replace(NOT_RANDOM, "");
  const hasBothCases = /[a-z]/.test(value) && /[A-Z]/.test(value);
  return hasBothCases && looksGenerated(value) && shareOfWords(value) < 0.6;
}

/** A password manager's output, which may by chance look like a path, a call or a template. */
export function looksLikeGeneratedPassword(value: string): boolean {
  const isMixed = /[a-z]/.test(value) && /[A-Z]/.test(value) && !/\s/.test(value);
  return isMixed && value.length >= 12 && shareOfWords(value) < 0.4;
}

function shareOfWords(value: string): number {
  const words = value.match(WORD)?.filter((word) => !UNPRONOUNCEABLE.test(word)) ?? [];
  return words.join("").length / value.length;
}

/** The text that `value` encodes, if it is base64 of readable text. */
export function decodedText(value: string): string | undefined {
  if (value.length % 4 !== 0 || !/^[A-Za-z0-9+/]{6,}={0,2}$/.test(value)) return undefined;
  const text = Buffer.from(value, "base64").toString("latin1");
  return /^[ -~\n]+$/.test(text) ? text.trim() : undefined;
}
