export function count(amount: number, noun: string): string {
  // The first use of a locale takes a third as long as node takes to start.
  const digits = amount < 1000 ? amount : amount.toLocaleString("en-US");
  return `${digits} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "a, b, c and 4 more". */
export function listSome(names: readonly string[], most = 3): string {
  const more = names.length - most;
  return names.slice(0, most).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** At most `most` UTF-16 units, with an ellipsis for what is cut. It splits no character. */
export const clip = (text: string, most: number) =>
  text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** Mermaid reads `#<code>;` as a character, so no name can end its label or become markup. */
export function mermaidLabel(...lines: string[]): string {
  const codeOf = (char: string) => `#${/\p{C}/u.test(char) ? 0xfffd : char.codePointAt(0)};`;
  return `"${lines.map((line) => line.replace(/[^\p{L}\p{N} ./,-]/gu, codeOf)).join("<br/>")}"`;
}

export const capitalize = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
