import type { Language } from "../../resolve/language.js";

/** An import that lists names, as it is written. Its offsets count from the start of `line`. */
export interface Statement {
  line: number;
  endLine: number;
  text: string;
  specifier: Span;
  specifierLine: number;
  list: Span;
  items: (Span & { name: string })[];
  /** Whether it takes a default export too, outside its list. */
  hasDefault: boolean;
  /** `require` gives an alias after a colon. */
  isRequire: boolean;
}

interface Span {
  start: number;
  end: number;
  text: string;
}

const MAX_LINES = 150;

const START = /^\s*(import|export|from|const|let|var)[ {]/;

/** The statement that a line belongs to, if it has one of the plain forms. */
export function statementAt(
  lines: string[],
  at: number,
  { references }: Language,
): Statement | undefined {
  const lists = references?.imports?.lists;
  if (!lists) return undefined;
  const first = Math.max(0, at - MAX_LINES);
  const start = lines.slice(first, at).findLastIndex((each) => START.test(each));
  if (start < 0) return undefined;
  const line = first + start + 1;
  const source = lines.slice(line - 1, line + MAX_LINES).join("\n");
  const code = source.replace(lists.comment, (comment) => " ".repeat(comment.length));
  const match = lists.forms.map((form) => new RegExp(form).exec(code)).find(Boolean);
  if (!match) return undefined;
  const spanOf = (group: string): Span => {
    const [start = 0, end = 0] = match.indices?.groups?.[group] ?? [];
    return { start, end, text: source.slice(start, end) };
  };
  const lineOf = (offset: number) => line + source.slice(0, offset).split("\n").length - 1;
  const endLine = lineOf(match[0].length);
  if (endLine < at) return undefined;
  const [list, specifier] = [spanOf("list"), spanOf("specifier")];
  const items = Array.from(
    code.slice(list.start, list.end).matchAll(/[^\s,](?:[^,]*[^\s,])?/g),
    ({ 0: text, index }) => ({
      start: list.start + index,
      end: list.start + index + text.length,
      text,
      name: /^(?:type (?!as\b))?([^\s:]+)/.exec(text)?.[1] ?? "",
    }),
  );
  return {
    line,
    endLine,
    text: source.slice(0, match[0].length),
    specifier,
    specifierLine: lineOf(specifier.start),
    list,
    items,
    hasDefault: match.groups?.head !== undefined,
    isRequire: match.groups?.require !== undefined,
  };
}
