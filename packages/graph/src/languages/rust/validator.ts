import { lexicalValidator } from "../../syntax/lexical.js";
import { NEVER } from "../../syntax/mask.js";

export const validator = lexicalValidator({
  ignored: /\/\/.*|^#!\/.*/,
  blockComments: "nested",
  // Any other apostrophe starts a lifetime.
  literal: /'(?:\\.[^'\n]{0,8}|[^'\\\n]|[\uD800-\uDBFF].)'/,
  quote: /\b[bc]?r#{0,255}"|"/,
  stringOf: (opening) => ({
    close: `"${opening.replace(/[^#]/g, "")}`,
    isMultiline: true,
    ...(opening.includes("r") && { escape: NEVER }),
  }),
  separators: [";", ","],
});
