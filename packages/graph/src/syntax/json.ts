import { parseJson } from "@codelens/findings";
import { anyOf } from "@codelens/git/paths";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import type { Validator } from "./validator.js";

/** Their readers take no comment and no trailing comma. */
const isStrict = anyOf(/(^|\/)(package|composer)\.json$/);

/** Their readers take both. */
const isLenient = anyOf(
  /\.jsonc$|(^|\/)\.[^/]+(\/|$)/,
  /(^|\/)([jt]sconfig|appsettings|launchSettings|api-extractor|cspell|language-configuration)[^/]*$/,
  /(^|\/)(angular|biome|deno|devcontainer|global|jsr|nx|project|renovate|rush|tslint|turbo|typedoc|wrangler)\.json$/,
  /(config|settings|theme|snippets|keybindings)[^/]*$/,
);

const COMMENT = /^(?:[^"/\n]|"(?:\\.|[^"\\\n])*")*\/[/*]/m;

const PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: "A comma is missing before this.",
  ColonExpected: "A colon is missing before this.",
  PropertyNameExpected: "A key in double quotes is expected here.",
  ValueExpected: "A value is expected here.",
  CloseBraceExpected: "A `}` is missing.",
  CloseBracketExpected: "A `]` is missing.",
  EndOfFileExpected: "This follows the end of the value.",
  InvalidCommentToken: "This file may have no comments.",
  UnexpectedEndOfString: "The string that starts here is never closed.",
  InvalidEscapeCharacter: "The string has a backslash that escapes nothing.",
};

export const validator: Validator = {
  faultIn(text, path) {
    if (parseJson(text) !== undefined) return undefined;
    const isJsonLines = text
      .split("\n")
      .every((line) => !line.trim() || parseJson(line) !== undefined);
    if (isJsonLines) return undefined;
    const errors: ParseError[] = [];
    const disallowComments = isStrict(path);
    // A file with comments is read by something that takes trailing commas too.
    const allowTrailingComma = !disallowComments && (isLenient(path) || COMMENT.test(text));
    parse(text, errors, { disallowComments, allowTrailingComma, allowEmptyContent: true });
    // Python writes these numbers, and reads them back.
    const [first] = errors;
    if (!first || /^-?(NaN|Infinity)/.test(text.slice(first.offset, first.offset + 9)))
      return undefined;
    const before = text.slice(0, first.offset).trimEnd();
    if (before.endsWith(",") && /[\]}]/.test(text.charAt(first.offset)))
      return { at: before.length - 1, problem: "No comma may follow the last item." };
    return {
      at: first.offset,
      problem: PROBLEMS[printParseErrorCode(first.error)] ?? "This is not JSON.",
    };
  },
};
