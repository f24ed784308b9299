import { lexicalValidator } from "../../syntax/lexical.js";
import { NEVER } from "../../syntax/mask.js";

export const validator = lexicalValidator({
  ignored: /\/\/.*|^#!\/.*/,
  blockComments: "nested",
  literal: /`[^`\n]*`|'(?:\\.|[^'\\\n])+'/,
  quote: /(?:(?<!\$)\$+)?(?:"""|")/,
  stringOf(opening) {
    // `$$"…"` needs two dollar signs before code.
    const hole = `\\$\{${Math.max(1, opening.indexOf('"'))}}\\{`;
    return opening.endsWith('"""')
      ? { close: '"{3,}', escape: NEVER, hole, isMultiline: true }
      : { close: '"', hole };
  },
  separators: [","],
  // The grammar mistakes some line ends, so only a parameter or a named argument counts.
  separated: /^\s*(?:(?:\w+ )*\w+: |\w+ = )/,
});
