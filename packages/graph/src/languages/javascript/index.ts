import type { Language } from "../../resolve/language.js";
import { tsxQuery, typescript } from "../typescript/index.js";

/** The TSX grammar reads all of JavaScript, and JSX that the JavaScript grammar rejects. */
export const javascript: Language = {
  ...typescript,
  name: "javascript",
  dialects: [{ grammar: "tsx", extensions: ["js", "jsx", "mjs", "cjs"], query: tsxQuery }],
};
