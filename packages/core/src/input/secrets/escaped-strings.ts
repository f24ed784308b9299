import type { Secret } from "./secret.js";

const HAS_ESCAPE = /\\["n]|&quot;/;
const STRING = /"((?:[^"\\\n]|\\.){0,20000})("?)/g;
const ESCAPE = /\\.|&quot;/g;
const MEANINGS: Record<string, string> = { "\\n": "\n", "\\r": "\r", "\\t": "\t", "&quot;": '"' };

/**
 * Runs `find` on the code and data that strings hold, such as a notebook's cells or JSON inside
 * JSON, and gives what it finds as spans of `text`.
 */
export function findInEscapedStrings(text: string, find: (inner: string) => Secret[]): Secret[] {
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

  const outerOffset = (offset: number) => {
    let [low, high] = [0, shifts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((shifts[middle]?.from ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return offset + (shifts[low]?.by ?? 0);
  };
  return find(inner)
    .filter(({ start, end }) => !inner.slice(start, end).includes("\n"))
    .map((secret) => ({
      ...secret,
      start: outerOffset(secret.start),
      end: outerOffset(secret.end),
    }));
}
