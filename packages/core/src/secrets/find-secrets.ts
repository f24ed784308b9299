import { findNamedValues } from "./named-values.js";
import { findPlacedValues } from "./placed-values.js";
import { findPrivateKeys } from "./private-keys.js";
import type { Secret } from "./secret.js";
import { findWithSecretlint } from "./secretlint.js";
import { findTokenFormats } from "./token-formats.js";

const RANK = { possible: 0, likely: 1, certain: 2 };

/** The secrets in a text, in order and without overlap. `path` hints at the text's syntax. */
export function findSecrets(text: string, path: string): Secret[] {
  const found = [
    ...findWithSecretlint(text, path),
    ...findTokenFormats(text),
    ...findPrivateKeys(text),
    ...findNamedValues(text, path),
    ...findPlacedValues(text),
  ].sort((a, b) => a.start - b.start);

  const merged: Secret[] = [];
  for (const secret of found) {
    const last = merged.at(-1);
    if (!last || secret.start >= last.end) {
      merged.push(secret);
      continue;
    }
    const surer = RANK[secret.certainty] > RANK[last.certainty] ? secret : last;
    merged[merged.length - 1] = {
      ...surer,
      start: last.start,
      end: Math.max(last.end, secret.end),
    };
  }
  return merged;
}
