export const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The source of a regular expression for any of these names, as a whole word. */
export const wordPattern = (...names: string[]) =>
  `(?:(?<![\\w$])(?:${names.map(escaped).join("|")})(?![\\w$]))`;

export const hasWord = (text: string, name: string) =>
  text.includes(name) && new RegExp(wordPattern(name)).test(text);
