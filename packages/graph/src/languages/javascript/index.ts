import type { Language } from "../../resolve/language.js";
import type { UseInText } from "../../resolve/reference-rules.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { repair } from "../typescript/grammar-gaps.js";
import { tsxQuery, typescript } from "../typescript/index.js";
import { references } from "../typescript/references.js";

/** The TSX grammar reads all of JavaScript, and JSX that the JavaScript grammar rejects. */
export const javascript: Language = {
  ...typescript,
  name: "javascript",
  dialects: [
    {
      grammar: "tsx",
      // With no end of a JSX element, a project that mixes the two languages needs one grammar.
      grammarFor: (text) => (/<\s*\/|\/\s*>/.test(text) ? undefined : "typescript"),
      extensions: ["js", "jsx", "mjs", "cjs"],
      query: tsxQuery,
      repair,
    },
  ],
  references: {
    ...references,
    isDynamic: true,
    isUntyped: true,
    isExempt: (use) => references.isExempt?.(use) || isTestedFor(use),
  },
};

/** `if (a.b)`, `typeof a.b`, `a.b?.()` and the like. */
function isTestedFor({ kind, name, near }: UseInText): boolean {
  const word = wordPattern(name);
  const tests = `typeof [\\w.]*${word}|if \\(!?[\\w.]+\\.${word}\\)|\\.${word} (&&|\\|\\||\\?)|${word}\\?\\.`;
  return kind !== "module" && new RegExp(tests).test(near);
}
