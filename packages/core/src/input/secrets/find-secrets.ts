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
/** More than any finder of nearby clues looks away from a value. */
const NEARBY_CHARS = 1500;

/** The secrets in a text, in order and without overlap. `path` hints at the text's syntax. */
export function findSecrets(text: string, path: string): Secret[] {
  return merge(runFinders(text, path)).map((secret) =>
    secret.certainty !== "possible" && isPublicByDesign(text, secret)
      ? { ...secret, certainty: "possible" }
      : secret,
  );
}

/** False where `findSecrets` would give nothing above `possible` in the lines with these numbers. */
export function mayHoldSecret(
  lines: readonly string[],
  numbers: ReadonlySet<number>,
  path: string,
): boolean {
  const text = lines.join("\n");
  if (text.includes("PRIVATE KEY")) return true;
  const isNear = lines.map(() => false);
  for (const step of [1, -1]) {
    let left = 0;
    for (let at = step > 0 ? 0 : lines.length - 1; at >= 0 && at < lines.length; at += step) {
      isNear[at] ||= left > 0 || numbers.has(at + 1);
      left = numbers.has(at + 1) ? NEARBY_CHARS : left - (lines[at]?.length ?? 0) - 1;
    }
  }
  const excerpt = lines.filter((_, at) => isNear[at]).join("\n");
  return runFinders(text, path, excerpt).some(({ certainty }) => certainty !== "possible");
}

/** The finders that go by nearby clues read `excerpt`. The others need all of the text. */
function runFinders(text: string, path: string, excerpt = text): Secret[] {
  const syntax = syntaxOf(path);
  const byContext = (whole: string, near = whole) => [
    ...findNamedValues(near, syntax),
    ...findLogins(near, syntax),
    ...findInCalls(near, syntax),
    ...findTableValues(whole, path, syntax),
    ...findSecretBlocks(whole, path, syntax),
  ];
  return [
    ...findWithSecretlint(excerpt, path),
    ...findTokenFormats(excerpt),
    ...findPrivateKeys(excerpt),
    ...byContext(text, excerpt),
    ...findInEscapedStrings(text, byContext),
    ...findUnnamedValues(excerpt, syntax),
  ];
}

function merge(found: Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) {
      const surer = RANK[secret.certainty] > RANK[last.certainty] ? secret : last;
      Object.assign(last, surer, { start: last.start, end: Math.max(last.end, secret.end) });
    } else merged.push(secret);
  }
  return merged;
}
