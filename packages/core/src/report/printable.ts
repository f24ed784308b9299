/** Control characters but tab and newline, and the marks that reorder or break text on screen. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out characters that could steer a terminal or disguise what is shown. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, spellOut);
}

/** The same for text that must stay on one line, such as a path or a title. */
export function printableLine(text: string): string {
  return printable(text).replace(/[\t\n]/g, spellOut);
}

function spellOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
