import { lexicalValidator } from "../../syntax/lexical.js";
import { NEVER } from "../../syntax/mask.js";

export const validator = lexicalValidator({
  ignored: /\/\/.*/,
  blockComments: "flat",
  quote: /["'`]/,
  stringOf: (close) => (close === "`" ? { close, escape: NEVER, isMultiline: true } : { close }),
  separators: [","],
});
