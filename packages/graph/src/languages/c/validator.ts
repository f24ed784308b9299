import { escaped } from "../../resolve/word-pattern.js";
import { branchReadings, lexicalValidator } from "../../syntax/lexical.js";
import { NEVER } from "../../syntax/mask.js";

export const validator = lexicalValidator({
  readings: branchReadings,
  // A directive runs on after a backslash, and through a comment.
  ignored:
    /\/\/(?:\\\n|.)*|^[ \t]*#(?:\\[ \t]*\n|"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|.)*/,
  blockComments: "flat",
  // An apostrophe may also separate digits.
  literal: /\b\d\w*(?:'\w+)+|'(?:\\.|[^'\\\n])+'/,
  quote: /\b(?:u8|[uUL])?R"[^\s()\\]{0,16}\(|"/,
  stringOf: (opening) =>
    opening === '"'
      ? { close: opening }
      : {
          close: escaped(`)${opening.slice(opening.indexOf('"') + 1, -1)}"`),
          escape: NEVER,
          isMultiline: true,
        },
  separators: [";"],
  // A call may be of a macro, which needs none.
  separated: /^\s*(?:return\b|[\w\s*.>[\]-]+ [-+|&]?= )(?!.*\b[A-Z_]{3,})/,
});
