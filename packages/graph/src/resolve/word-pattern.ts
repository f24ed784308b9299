export const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The source of a regular expression for any of these names, as a whole word. */
export const wordPattern = (...names: string[]) =>
  `(?:(?<![\\w$])(?:${names.map(escaped).join("|")})(?![\\w$]))`;

const WORD_PART = /[\w$]/;

/** The same test as `wordPattern` makes, with no expression to compile. */
export function hasWord(text: string, name: string): boolean {
  const isEdge = (at: number) => !WORD_PART.test(text.charAt(at));
  for (let at = text.indexOf(name); at >= 0 && at < text.length; at = text.indexOf(name, at + 1))
    if (isEdge(at - 1) && isEdge(at + name.length)) return true;
  return false;
}
