import { lexicalValidator } from "../../syntax/lexical.js";
import { NEVER } from "../../syntax/mask.js";
import type { Fault } from "../../syntax/validator.js";

/** A bracket, a sign of items, or the end of the line above a closing bracket. */
const MARKS = /[()[\]{}]|,[ \t]*\n|: |(?<=[\w")\]}])([ \t]*\n)(?=\s*[)}])/g;
const DECLARATIONS = /\b(import|const|var|type)\s*$/;
const BLOCK_KEYWORD = /\b(func|if|else|for|switch|select|case|struct|interface(?!\{\}))\b/;

/** Go takes such a line end for a semicolon. The grammar does not, and accepts the list. */
function missingLastComma(code: string): Fault | undefined {
  const open: { at: number; hasItems: boolean }[] = [];
  for (const { 0: mark, 1: last, index } of code.matchAll(MARKS)) {
    if ("([{".includes(mark)) open.push({ at: index, hasItems: false });
    else if (")]}".includes(mark)) open.pop();
    const list = open.at(-1);
    if (!list) continue;
    list.hasItems ||= /^[,:]/.test(mark);
    if (!last || (code[list.at] === "{" && !list.hasItems)) continue;
    const heading = code.slice(Math.max(0, list.at - 200), list.at).replace(/^[\s\S]*\n/, "");
    const isList =
      code[list.at] === "("
        ? !DECLARATIONS.test(heading)
        : /[\w\]}]$/.test(heading) && !BLOCK_KEYWORD.test(heading);
    if (isList) return { at: index, problem: "A `,` is missing at the end of this line." };
  }
  return undefined;
}

export const validator = lexicalValidator({
  ignored: /\/\/.*/,
  blockComments: "flat",
  quote: /["'`]/,
  stringOf: (close) => (close === "`" ? { close, escape: NEVER, isMultiline: true } : { close }),
  declaration: /\n(?=func )/g,
  faultInCode: missingLastComma,
  separators: [","],
});
