/** Control characters but tab and newline, and the marks that reorder or break text on screen. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** A CI runner obeys `##[error]` and `::error::` in a job's output. Escaping one character disables each. */
const RUNNER_COMMAND =
  /(?<=##(?:vso)?)\[|(?<!\S):(?=:(?:error|warning|notice|debug|echo|(?:end)?group|(?:add|remove|save|set|stop)-\w+)\b)/gi;

/** Spells out characters that could steer a terminal or a CI runner, or disguise what is shown. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, escapeCharacter).replace(RUNNER_COMMAND, escapeCharacter);
}

/** The same for text that must stay on one line, such as a path or a title. */
export function printableLine(text: string): string {
  return printable(text).replace(/[\t\n]/g, escapeCharacter);
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
