import type { Definition } from "../facts/facts.js";

/** The facts cut a signature short at this length. */
export const isWholeSignature = (signature: string) => signature.length < 200;

/** Splits at the separators that no bracket or quote holds, up to the first bracket that closes the list. */
export function split(text: string, separator: string): { items: string[]; rest: string } {
  const items = [""];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|'[^']*'|=>|<-|./g)) {
    depth += Number("([{<".includes(token)) - Number(")]}>".includes(token));
    if (depth < 0) return { items: trimmed(items), rest: text.slice(index + 1).trim() };
    if (depth === 0 && token === separator) items.push("");
    else items[items.length - 1] += token;
  }
  return { items: trimmed(items), rest: "" };
}

const trimmed = (items: string[]) => items.map((item) => item.trim()).filter(Boolean);

export function headingOf({ signature, name }: Definition) {
  const start = signature.indexOf(`${name}(`);
  const open = start < 0 ? signature.search(/(?<== (async )?)\(/) : start + name.length;
  return !isWholeSignature(signature) || open < 0 || /\/[/*]/.test(signature)
    ? undefined
    : split(signature.slice(open + 1), ",");
}
