import { findSecrets } from "./find-secrets.js";
import type { Secret, Span } from "./secret.js";

/** Removes the secrets from a text. */
export type Redact = (text: string) => string;

export const REDACTED = "[REDACTED]";

/** Shorter values would match ordinary words. */
const MIN_KNOWN_LENGTH = 8;

/** Replaces each secret, line by line, so that every line keeps its number. */
export function maskSecrets(text: string, secrets: readonly Span[]): string {
  let masked = "";
  let position = 0;
  for (const { start, end } of secrets) {
    masked += text.slice(position, start) + text.slice(start, end).replace(/\S.*/g, REDACTED);
    position = end;
  }
  return masked + text.slice(position);
}

/** Removes given values wherever they stand, in time that does not grow with their number. */
export function knownValueMasker(values: Iterable<string>): Redact {
  const byStart = new Map<string, Set<number>>();
  const known = new Set(values);
  // Rules out most places without making a string for each.
  const filter = new Uint8Array(2 ** 16);
  for (const value of known) {
    if (value.length < MIN_KNOWN_LENGTH) continue;
    const start = value.slice(0, MIN_KNOWN_LENGTH);
    filter[slotAt(value, 0)] = 1;
    byStart.set(start, (byStart.get(start) ?? new Set<number>()).add(value.length));
  }
  if (byStart.size === 0) return (text) => text;
  return (text) => {
    const spans = [];
    for (let start = 0; start + MIN_KNOWN_LENGTH <= text.length; start++) {
      if (!filter[slotAt(text, start)]) continue;
      const lengths = byStart.get(text.slice(start, start + MIN_KNOWN_LENGTH));
      if (!lengths) continue;
      const matching = [...lengths].filter((n) => known.has(text.slice(start, start + n)));
      if (matching.length === 0) continue;
      const end = start + Math.max(...matching);
      spans.push({ start, end });
      start = end - 1;
    }
    return maskSecrets(text, spans);
  };
}

function slotAt(text: string, at: number): number {
  return (
    (text.charCodeAt(at) * 961 + text.charCodeAt(at + 3) * 31 + text.charCodeAt(at + 7)) & 0xffff
  );
}

/** Removes secrets from free text, such as an error message, along with any `known` values. */
export function redactText(text: string, known: readonly string[] = []): string {
  const rest = known.reduce(
    (left, value) => (value ? left.replaceAll(value, REDACTED) : left),
    text,
  );
  return maskSecrets(rest, findSecrets(rest, ""));
}

export function redactedJson(data: unknown, redact: Redact): string {
  return JSON.stringify(data, (_, value) => (typeof value === "string" ? redact(value) : value));
}

/** Removes the secrets of a file on its own. One with no secret comes back as it is. */
export function redactWholeFile(text: string, path: string): string {
  const plain = text.replaceAll("\r\n", "\n");
  const found = findSecrets(plain, path);
  if (found.length === 0) return text;
  const known = found
    .filter(({ start, end, certainty }) => isSecretAnywhere(plain.slice(start, end), certainty))
    .map(({ start, end }) => plain.slice(start, end));
  return knownValueMasker(known)(maskSecrets(plain, found));
}

/** Whether to remove a value wherever else it stands. A weak password may be a word that the code uses. */
export const isSecretAnywhere = (value: string, certainty: Secret["certainty"]) =>
  certainty !== "possible" || (/\d/.test(value) && value.length >= 12);

/**
 * Every value that `isSecretAnywhere` accepts holds one of these: a strong password, a doubtful one,
 * generated letters, or a provider's format.
 */
const PIECE_OF_SECRET =
  /(?=((?=\S{0,7}[\d!@#%&$])\S{8}|(?=.{0,11}\d).{12}|(?=\S{0,10}[a-z][A-Z])\S{12}|\S{20}))/gs;

/** A file that this does not match has no secret that also stands in `text`, and needs no scan for it. */
export function sharedPieceMatcher(text: string): RegExp | undefined {
  const pieces = Array.from(text.matchAll(PIECE_OF_SECRET), ([, piece = ""]) => piece);
  const escaped = pieces.map((piece) => piece.replace(/\W/g, "\\$&"));
  return pieces.length > 0 ? new RegExp(escaped.join("|")) : undefined;
}
