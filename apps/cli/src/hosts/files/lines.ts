/** The ending of the line at `at`, since a file may mix them, or else the file's first. */
export const lineEnding = (text: string, at = 0) =>
  (/\r?\n/.exec(text.slice(at)) ?? /\r?\n/.exec(text))?.[0] ?? "\n";

export const lineStart = (text: string, at: number) => text.slice(0, at).lastIndexOf("\n") + 1;

/** The offset of the line's ending, or of the end of the text. */
export const lineEnd = (text: string, at: number) => at + text.slice(at).search(/\r?\n|$/);

export const indentAt = (text: string, at: number) =>
  /^[ \t]*/.exec(text.slice(lineStart(text, at)))?.[0] ?? "";

export const splice = (text: string, start: number, end: number, insert = "") =>
  text.slice(0, start) + insert + text.slice(end);

/** Removes the whole lines from `start` to `end`. A text with no final line ending gains none. */
export function removeLines(text: string, start: number, end: number): string {
  const [before, after] = [text.slice(0, lineStart(text, start)), text.slice(lineEnd(text, end))];
  return after ? before + after.replace(/^\r?\n/, "") : before.replace(/\r?\n$/, "");
}

/** Adds lines after a blank one, ending as the text did, so that `removeParagraph` restores it. */
export function appendParagraph(text: string, paragraph: string): string {
  const eol = lineEnding(text);
  const lines = paragraph.replaceAll("\n", eol);
  if (text === "") return lines + eol;
  return text.endsWith("\n") ? text + eol + lines + eol : text + eol + eol + lines;
}

export function removeParagraph(text: string, start: number, end: number): string {
  const blank = /(?<=\n)\r?\n$/.exec(text.slice(0, lineStart(text, start)));
  // Text right below would otherwise join the paragraph above.
  const isLast = /^(\r?\n)?(\r?\n|$)/.test(text.slice(lineEnd(text, end)).replace(/^\r?\n/, ""));
  return removeLines(text, blank && isLast ? blank.index : start, end);
}
