/** Lines of a file, as `cl_expand` gives them. */
interface Passage {
  content: string;
  startLine: number;
  endLine: number;
  omittedLines?: number;
}

export const isPassage = (value: object): value is Passage =>
  "content" in value && "startLine" in value && "endLine" in value;

const breaksIn = (text: string) => text.split("\n").length - 1;

/** The fields that differ in the part of a passage between two of its characters. */
export function partOf(passage: Passage, from: number, to: number) {
  const isLast = to >= passage.content.length;
  const text = passage.content.slice(from, to);
  const content = isLast ? text : text.replace(/\n$/, "");
  const startLine = passage.startLine + breaksIn(passage.content.slice(0, from));
  const endLine = startLine + breaksIn(content);
  const omittedLines = passage.endLine - endLine + (passage.omittedLines ?? 0);
  return {
    startLine,
    endLine,
    content,
    chars: content.length,
    ...(!isLast && { truncated: true, omittedLines, isLineCut: content === text || undefined }),
  };
}
