import type { Fault } from "./validator.js";

/** What in a language's text is not code. No pattern may have groups that capture. */
export interface Lexicon {
  /** Comments that end with their line, and whatever else counts as space. */
  ignored: RegExp;
  /** How `/*` comments end, in a language that has them. */
  blockComments?: "flat" | "nested";
  /** Whole literals that hold no code, such as characters. */
  literal?: RegExp;
  /** The start of any other string. */
  quote: RegExp;
  stringOf(opening: string): StringForm;
}

/** Each field is the source of a regular expression. */
interface StringForm {
  close: string;
  /** What neither closes it nor opens code. Default: a backslash and the next character. */
  escape?: string;
  /** What opens code inside it, up to the matching `}`. */
  hole?: string;
  /** A bracket that nests in it, and takes a `close` of its own. */
  open?: string;
  isMultiline?: boolean;
  /** Whether a colon in a hole starts a format, which is text again. */
  hasFormats?: boolean;
}

export const NEVER = "(?!)";

const MAX_NESTING = 100;

/**
 * The text with spaces for its comments and `"` for each character of its strings, so that offsets stay.
 * Gives a fault if a string or comment does not end.
 */
export function mask(text: string, lexicon: Lexicon): string | Fault {
  const { ignored, blockComments, literal, quote, stringOf } = lexicon;
  const comment = blockComments ? "/\\*" : NEVER;
  const tokens = `(${ignored.source})|(${comment})|(${literal?.source ?? NEVER})|(${quote.source})`;
  const patterns = new Map<string, RegExp>();
  let fault: Fault | undefined;

  function next(source: string, from: number) {
    const pattern = patterns.get(source) ?? new RegExp(source, "gm");
    patterns.set(source, pattern);
    pattern.lastIndex = from;
    return pattern.exec(text);
  }

  function fail(at: number, what: string): number {
    fault ??= { at, problem: `The ${what} that starts here is never closed.` };
    return text.length;
  }

  function endOfComment(start: number): number {
    const marks = blockComments === "nested" ? "/\\*|\\*/" : "\\*/";
    let at = start + 2;
    for (let depth = 1; depth > 0; ) {
      const mark = next(marks, at);
      if (!mark) return fail(start, "comment");
      depth += mark[0] === "/*" ? 1 : -1;
      at = mark.index + 2;
    }
    return at;
  }

  function endOfString(start: number, from: number, form: StringForm, nesting: number): number {
    const { escape: escaped = "\\\\[^]", close, hole = NEVER, open = NEVER, isMultiline } = form;
    const marks = `${escaped}|(${close})|(${hole})|(${isMultiline ? NEVER : "\\n"})|(${open})`;
    for (let [at, depth] = [from, 0]; ; ) {
      const mark = next(marks, at);
      if (!mark || mark[3]) return fail(start, "string");
      at = mark.index + mark[0].length;
      if (mark[4]) depth++;
      if (mark[1] && depth-- === 0) return at;
      if (mark[2] && nesting < MAX_NESTING) at = endOfHole(start, at, form, nesting + 1);
    }
  }

  function endOfHole(start: number, from: number, form: StringForm, nesting: number): number {
    for (let [at, depth] = [from, 0]; ; ) {
      const token = next(`${tokens}|[()[\\]{}:]`, at);
      if (!token) return fail(start, "string");
      const [mark] = token;
      at = endOf(token, nesting);
      if (mark === "}" && depth <= 0) return at;
      if (mark === ":" && depth === 0 && form.hasFormats)
        return endOfString(
          start,
          at,
          { ...form, close: "\\}", hole: "\\{", escape: NEVER },
          nesting,
        );
      if (/^[([{]$/.test(mark)) depth++;
      if (/^[)\]}]$/.test(mark)) depth--;
    }
  }

  function endOf(token: RegExpExecArray, nesting: number): number {
    const { 0: all, 2: opensComment, 4: opening, index } = token;
    if (opensComment) return endOfComment(index);
    const end = index + all.length;
    return opening ? endOfString(index, end, stringOf(opening), nesting) : end;
  }

  let code = "";
  for (let token = next(tokens, 0); token; token = next(tokens, code.length)) {
    const length = Math.max(1, endOf(token, 0) - token.index);
    const isString = token[3] !== undefined || token[4] !== undefined;
    code += text.slice(code.length, token.index) + (isString ? '"' : " ").repeat(length);
  }
  return fault ?? code + text.slice(code.length);
}

/** Keeps the line ends, and every offset. */
export const blanked = (text: string) => text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
