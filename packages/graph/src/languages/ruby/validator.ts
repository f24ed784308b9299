import { escaped } from "../../resolve/word-pattern.js";
import { lexicalValidator } from "../../syntax/lexical.js";
import { blanked } from "../../syntax/mask.js";

/** Where a value starts, a slash or a percent sign opens a literal and is no operator. */
const AT_VALUE =
  /(?<=(?:^|[-+*=(,[{|&!~?:;<>]|\b(?:if|elsif|unless|when|while|until|and|or|not|then|return|in))[ \t]{0,200})(?<!:)/
    .source;
const AS_ARGUMENT = /(?<=[\w?!] )(?<!\bdef )(?=.[^\s=])/.source;

const PARTNERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

/** The text without the bodies of its here-documents, which start on the line after their mark. */
function withoutHeredocs(text: string): string[] {
  const labels: string[] = [];
  const lines = text.split("\n").map((line) => {
    if (labels.length > 0) {
      if (line.trim() === labels[0]) labels.shift();
      return blanked(line);
    }
    if (!/^\s*#/.test(line))
      for (const [, quoted, bare = ""] of line.matchAll(
        /<<[~-]?(?:["'`]([^"'`]+)["'`]|((?<=[~-])\w+|[A-Z_]{2,}\b))/g,
      ))
        labels.push(quoted ?? bare);
    return line;
  });
  // A mark that nothing ends was a shift or part of a string.
  return [labels.length > 0 ? text : lines.join("\n")];
}

const KEYWORD_START = /(?<![\w.:@$])/.source;
const KEYWORD_END = /(?![\w?!]|:(?!:))/.source;
/** After a value, `if` and `while` are modifiers, which have no `end`. */
const CONDITION =
  /(?=[iuw])(?<=(?:^|[-+*=(,[{|&;<>]|\w:|\b(?:then|else|and|or|do))[ \t]{0,200})(?<!\\\n[ \t]{0,200})(?:if|unless|while|until)/
    .source;
const DEFINITION = /def(?! +[\w.]+[?!]?(?:\(.{0,300}\) *| +)=[ \n])/.source;
const BLOCK = /do(?<!^[ \t]*(?:while|until|for)\b.{0,300})/.source;

export const validator = lexicalValidator({
  readings: withoutHeredocs,
  ignored: /#.*|^=begin\b[\s\S]*?(?:^=end.*|(?![\s\S]))|^__END__$[\s\S]*/,
  // Special variables, characters, and methods that are named like a quote or a keyword.
  literal:
    /\$[^\w\s{]|(?<![\w)\]}?"'])\?\\?[^\w\s]|(?<=\bdef )(?:[`/%]|(?:class|module|begin|end|case|for|do)\b)/,
  quote: new RegExp(`["'\`]|(?=[/%])(?:${AT_VALUE}|${AS_ARGUMENT})(?:/|%[qQwWiIrsx]?[^\\w\\s=])`),
  stringOf(opening) {
    const mark = opening.slice(-1);
    const close = escaped(PARTNERS[mark] ?? mark);
    const hole = /^('|%[qwis])/.test(opening) ? undefined : "#\\{";
    return { close, hole, isMultiline: true, ...(PARTNERS[mark] && { open: escaped(mark) }) };
  },
  blocks: {
    open: new RegExp(
      `${KEYWORD_START}(?:class|module|case|begin|for|${DEFINITION}|${BLOCK}|${CONDITION})${KEYWORD_END}`,
    ),
    close: new RegExp(`${KEYWORD_START}end${KEYWORD_END}`),
    closer: "end",
  },
  separators: [","],
});
