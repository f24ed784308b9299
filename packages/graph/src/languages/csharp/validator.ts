import { branchReadings, lexicalValidator } from "../../syntax/lexical.js";
import { NEVER } from "../../syntax/mask.js";

export const validator = lexicalValidator({
  readings: branchReadings,
  ignored: /\/\/.*|^[ \t]*#.*/,
  blockComments: "flat",
  quote: /(?:@\$?|\$@)"|\$?(?:"{3,99}|")|'/,
  stringOf(opening) {
    const close = opening.replace(/[$@]/g, "");
    if (close.length > 1) return { close, escape: NEVER, isMultiline: true };
    const isMultiline = opening.includes("@");
    const escaped = isMultiline ? '""' : "\\\\.";
    return opening.includes("$")
      ? { close, isMultiline, escape: `${escaped}|\\{\\{`, hole: "\\{", hasFormats: true }
      : { close, isMultiline, escape: escaped };
  },
  separators: [";", ","],
});
