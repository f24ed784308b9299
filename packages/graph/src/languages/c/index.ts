import type { Language } from "../../resolve/language.js";
import query from "./facts.scm";
import { rules } from "./imports.js";
import { syntax } from "./syntax.js";

export const cQuery = query;

export const c: Language = {
  name: "c",
  dialects: [{ grammar: "c", extensions: ["c"], query }],
  syntax,
  rules,
};
