import type { Span } from "./secret.js";

/** A string's content, after any prefix such as `b`, `N`, `@` or `r#`. */
const QUOTED =
  /(?:[bfruBRNEL@]|rb|br|u8|r#)?(?:("""|''')\s{0,80}([^\n]{1,500}?)\s{0,80}\1|(["'`])((?:\\.|(?<=[^'\n])''(?=\w)|(?!\3)[^\\\n]){0,2000})\3)/dy;
const BARE = /[^\s"'`|>=](?:[^\s"'`]|["'`](?=\w)){0,2000}/y;
const STRING_PREFIX = /(?:^|\W)(?:[bfruBRNEL]|rb|br)$/;

/** The span of the first group that took part in a match. Its pattern needs the `d` flag. */
export function capturedSpan(match: RegExpExecArray | null): Span | undefined {
  const [start, end = 0] = match?.indices?.slice(1).find(Boolean) ?? [];
  return start === undefined ? undefined : { start, end };
}

/** What a sticky `pattern` captures, if it matches at `at`. */
export function captureAt(pattern: RegExp, text: string, at: number): Span | undefined {
  pattern.lastIndex = at;
  return capturedSpan(pattern.exec(text));
}

export function quotedAt(text: string, at: number): Span | undefined {
  QUOTED.lastIndex = at;
  const indices = QUOTED.exec(text)?.indices;
  const [start, end = 0] = indices?.[2] ?? indices?.[4] ?? [];
  return start === undefined ? undefined : { start, end };
}

export function bareAt(text: string, at: number): Span | undefined {
  const end = matchEnd(BARE, text, at);
  return end === undefined ? undefined : { start: at, end };
}

/** Where a sticky `pattern` ends, if it matches at `at`. */
export function matchEnd(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/**
 * Tells which quote is open at an offset, judging by its line alone. Offsets must not decrease,
 * so that a very long line is read only once.
 */
export function openQuoteFinder(text: string): (offset: number) => string | undefined {
  let position = 0;
  let open: string | undefined;
  return (offset) => {
    const lineStart = position + text.slice(position, offset).lastIndexOf("\n") + 1;
    if (lineStart > position) [position, open] = [lineStart, undefined];
    for (; position < offset; position++) {
      const char = text[position];
      if (char === "\\" && open) position++;
      else if (char === open) open = undefined;
      else if (!open && (char === '"' || char === "`")) open = char;
      else if (!open && char === "'") {
        const before = text.slice(Math.max(0, position - 3), position);
        const isApostrophe = /\w$/.test(before) && !STRING_PREFIX.test(before);
        if (!isApostrophe) open = char;
      }
    }
    return open;
  };
}

const MAX_LIST_LENGTH = 1000;

export interface List {
  /** The content of each item that is one string, and `undefined` for any other. */
  strings: (Span | undefined)[];
  /** After the closing bracket. */
  end: number;
}

/** Reads a call's arguments or an SQL row, from just after its opening bracket. */
export function listAt(text: string, from: number): List | undefined {
  const strings: List["strings"] = [];
  const limit = Math.min(text.length, from + MAX_LIST_LENGTH);
  let item: Span | undefined;
  let tokens = 0;
  let depth = 0;
  for (let at = from; at < limit; at++) {
    const char = text.charAt(at);
    if (char <= " ") continue;
    if (depth === 0 && ",)]".includes(char)) {
      strings.push(tokens === 1 ? item : undefined);
      if (char !== ",") return { strings, end: at + 1 };
      [item, tokens] = [undefined, 0];
      continue;
    }
    tokens++;
    item = tokens === 1 || "\"'`".includes(char) ? quotedAt(text, at) : undefined;
    if (item) at = item.end;
    else if ("([{".includes(char)) depth++;
    else if (")]}".includes(char)) depth--;
  }
  return undefined;
}
