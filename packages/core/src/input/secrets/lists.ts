import { quotedAt } from "./literals.js";
import type { Span } from "./secret.js";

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
