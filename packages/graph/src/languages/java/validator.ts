import { lexicalValidator } from "../../syntax/lexical.js";

export const validator = lexicalValidator({
  ignored: /\/\/.*|^#!\/.*/,
  blockComments: "flat",
  quote: /"""|["']/,
  stringOf: (close) => ({ close, isMultiline: close.length > 1 }),
  separators: [";", ","],
});
