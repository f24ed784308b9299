// Finds the structure of a piece of JavaScript before any parser has read it.

/** A comment, a string, a regular expression after what can come before one, a bracket or a backtick. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(["'])(?:\\[\s\S]|(?!\1)[^\\\n])*\1?|(?<=[(,=:?!&|[][ \t]{0,4})\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^\\/[\n]){1,400}\/|[`()[\]{}]/g;
const TEMPLATE_TEXT = /(?:\\[\s\S]|\$(?!\{)|[^`\\$])*(?:`|\$\{)?/y;

interface Token {
  start: number;
  end: number;
  isBracket: boolean;
  /** How many brackets and templates are open after it. */
  depth: number;
}

/** The brackets from `from` on, and the stretches that are no code. */
function* tokensOf(text: string, from: number): Generator<Token> {
  const open: string[] = [];
  for (let end = from; ; ) {
    TOKEN.lastIndex = end;
    const found = TOKEN.exec(text);
    if (!found) return;
    const { 0: token, index: start } = found;
    end = TOKEN.lastIndex;
    const closed = /^[)\]}]/.test(token) ? open.pop() : undefined;
    const isTemplate = token === "`" || closed === "`";
    if (isTemplate) {
      TEMPLATE_TEXT.lastIndex = end;
      const part = TEMPLATE_TEXT.exec(text)?.[0] ?? "";
      end += part.length;
      if (part.endsWith("${")) open.push("`");
    } else if (/^[([{]/.test(token)) open.push(token);
    yield { start, end, isBracket: !isTemplate && token.length === 1, depth: open.length };
  }
}

/** Where the bracket at `from` is closed, or the end of the text. */
export function closingBracket(text: string, from: number): number {
  for (const { start, depth } of tokensOf(text, from)) if (depth === 0) return start;
  return text.length;
}

/** The code with spaces for its strings and comments. With `"top"`, also for all that is in brackets. */
export function masked(code: string, keeps: "all" | "top"): string {
  let [result, before] = ["", 0];
  for (const { start, end, isBracket, depth } of tokensOf(code, 0)) {
    const between = code.slice(result.length, start);
    result += keeps === "top" && before > 0 ? " ".repeat(between.length) : between;
    const isKept = isBracket && (keeps === "all" || Math.min(before, depth) === 0);
    result += isKept ? code[start] : " ".repeat(end - start);
    before = depth;
  }
  return result + code.slice(result.length);
}

/** The items of a list that is written without its brackets, less the comments before and after each. */
export function partsBetweenCommas(list: string): string[] {
  let start = 0;
  return masked(list, "top")
    .split(",")
    .map(({ length }) => {
      start += length + 1;
      return list
        .slice(start - length - 1, start - 1)
        .replace(/^(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)+|\s\/\/ .*/g, "")
        .trim();
    })
    .filter(Boolean);
}
