import { lexicalValidator } from "../../syntax/lexical.js";
import { NEVER } from "../../syntax/mask.js";

export const validator = lexicalValidator({
  ignored: /(?:\/\/|#(?!\[))(?:(?!\?>).)*|\b__halt_compiler\(\)[\s\S]*/,
  blockComments: "flat",
  // What lies outside the tags is printed, like a string.
  literal: /(?:(?<![\s\S])|\?>)[\s\S]*?(?:<\?(?!xml)(?:php|=)?|(?![\s\S]))/,
  quote: /["'`]|<<<[ \t]*["']?\w{1,99}["']?/,
  stringOf(opening) {
    const label = /\w+/.exec(opening)?.[0];
    if (label) return { close: `^[ \\t]*${label}\\b`, escape: NEVER, isMultiline: true };
    return {
      close: opening,
      isMultiline: true,
      ...(opening !== "'" && { hole: "\\{(?=\\$)|\\$\\{" }),
    };
  },
  separators: [";", ","],
});
