/** Generated text falls into many short runs of letters and digits; names fall into few long ones. */
export function looksGenerated(value: string): boolean {
  if (value.length < 12) return false;
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const length = runs.join("").length;
  if (length < value.length * 0.6) return false;
  const joins = value.match(/[a-z](?=[\dA-Z])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  const symbols = value.match(/[!#$%&()*+=@^]/g)?.length ?? 0;
  return /\d/.test(value)
    ? joins + symbols / 2 >= Math.min(8, value.length / 5) && length / runs.length <= 3.4
    : joins >= 3 && length / runs.length <= 2.6;
}

const WORD = /[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])/g;
const UNSPEAKABLE = /^[^aeiouy]+$|[^aeiouy]{5}|q[^ul]|[jvwxz][bdfgjkmqvwxz]|[bcdfgkmp][jqvxz]/i;
/** Digests, UUIDs, escapes in a URL and the paths of a drawing. */
const NOT_RANDOM =
  /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32,}|(?:%[\dA-F]{2}\w{0,12}?){2,}|^[\dMLHVCSZ-]+$/gi;

/** Stricter, for a value with no name to go by: `Pbkdf2Sha256Hasher` has short runs too. */
export function looksRandom(text: string): boolean {
  const value = text.replace(NOT_RANDOM, "");
  if (!/[a-z]/.test(value) || !/[A-Z]/.test(value) || !looksGenerated(value)) return false;
  const words = value.match(WORD)?.filter((word) => !UNSPEAKABLE.test(word)) ?? [];
  return words.join("").length < value.length * 0.5;
}

/** The text that `value` encodes, if it is base64 of readable text. */
export function decodedText(value: string): string | undefined {
  if (value.length % 4 !== 0 || !/^[A-Za-z0-9+/]{6,}={0,2}$/.test(value)) return undefined;
  const text = Buffer.from(value, "base64").toString("latin1");
  return /^[ -~\n]+$/.test(text) ? text.trim() : undefined;
}
