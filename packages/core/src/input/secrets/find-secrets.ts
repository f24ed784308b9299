import { findInCalls } from "./call-arguments.js";
import { findInEscapedStrings } from "./escaped-strings.js";
import { isPublicByDesign } from "./harmless-values.js";
import { findLogins } from "./logins.js";
import { findNamedValues } from "./named-values.js";
import { findPrivateKeys } from "./private-keys.js";
import type { Secret } from "./secret.js";
import { findSecretBlocks } from "./secret-blocks.js";
import { findWithSecretlint } from "./secretlint.js";
import { syntaxOf } from "./syntax.js";
import { findTableValues } from "./table-values.js";
import { findTokenFormats } from "./token-formats.js";
import { findUnnamedValues } from "./unnamed-values.js";

const RANK = { possible: 0, likely: 1, certain: 2 };

/** The secrets in a text, in order and without overlap. `path` hints at the text's syntax. */
export function findSecrets(text: string, path: string): Secret[] {
  const syntax = syntaxOf(path);
  const byContext = (part: string) => [
    ...findNamedValues(part, syntax),
    ...findLogins(part, syntax),
    ...findInCalls(part, syntax),
    ...findTableValues(part, path, syntax),
    ...findSecretBlocks(part, path, syntax),
  ];
  const found = [
    ...findWithSecretlint(text, path),
    ...findTokenFormats(text),
    ...findPrivateKeys(text),
    ...byContext(text),
    ...findInEscapedStrings(text, byContext),
    ...findUnnamedValues(text, syntax),
  ];
  return merge(found).map((secret) =>
    secret.certainty !== "possible" && isPublicByDesign(text, secret)
      ? { ...secret, certainty: "possible" }
      : secret,
  );
}

function merge(found: Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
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
