import { partitionPoint } from "@codelens/findings/lists";
import { isPublicByDesign } from "./harmless-values.js";
import { findPrivateKeys, findTokenFormats, findWithSecretlint } from "./known-formats.js";
import { findNamedValues } from "./named-values.js";
import { findInCalls, findLogins } from "./positional-passwords.js";
import type { Secret } from "./secret.js";
import { findSecretBlocks } from "./secret-blocks.js";
import { syntaxOf } from "./syntax.js";
import { findTableValues } from "./table-values.js";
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
      const moreCertain = RANK[secret.certainty] > RANK[last.certainty] ? secret : last;
      Object.assign(last, moreCertain, { start: last.start, end: Math.max(last.end, secret.end) });
    } else merged.push(secret);
  }
  return merged;
}

const HAS_ESCAPE = /\\["n]|&quot;/;
const STRING = /"((?:[^"\\\n]|\\.){0,20000})("?)/g;
const ESCAPE = /\\.|&quot;/g;
const MEANINGS: Record<string, string> = { "\\n": "\n", "\\r": "\r", "\\t": "\t", "&quot;": '"' };

/**
 * Runs `find` on the code and data that strings hold, such as a notebook's cells or JSON inside
 * JSON, and gives what it finds as spans of `text`.
 */
function findInEscapedStrings(text: string, find: (inner: string) => Secret[]): Secret[] {
  if (!HAS_ESCAPE.test(text)) return [];
  let inner = "";
  /** From each of these offsets in `inner` on, how far ahead `text` is. */
  const shifts: { from: number; by: number }[] = [];
  for (const { 1: content = "", 2: closing, index } of text.matchAll(STRING)) {
    if (!closing || !HAS_ESCAPE.test(content)) continue;
    const base = inner.length;
    let saved = 0;
    shifts.push({ from: base, by: index + 1 - base });
    const unescaped = content.replace(ESCAPE, (escaped: string, at: number) => {
      saved += escaped.length - 1;
      shifts.push({ from: base + at + escaped.length - saved, by: index + 1 - base + saved });
      return MEANINGS[escaped] ?? escaped.charAt(1);
    });
    inner += `${unescaped}\n`;
  }

  const outerOffset = (offset: number) =>
    offset + (shifts[partitionPoint(shifts, ({ from }) => from <= offset) - 1]?.by ?? 0);
  return find(inner)
    .filter(({ start, end }) => !inner.slice(start, end).includes("\n"))
    .map((secret) => ({
      ...secret,
      start: outerOffset(secret.start),
      end: outerOffset(secret.end),
    }));
}
