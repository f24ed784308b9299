import { stripVTControlCharacters } from "node:util";

/** Far more than is shown, so that a secret at the edge of what is shown is still seen whole. */
const MAX_READ_CHARS = 8000;

/** A report's text with no secrets or colours, on one line and of bounded length. */
export function oneLine(text: string, redact: (text: string) => string, most = 300): string {
  const clean = redact(stripVTControlCharacters(text.slice(0, MAX_READ_CHARS)))
    .replace(/[\s\u0085]+/g, " ")
    .trim();
  return clean.length > most ? `${clean.slice(0, most - 1).trimEnd()}…` : clean;
}
