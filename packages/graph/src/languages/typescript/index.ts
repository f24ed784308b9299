import type { Language } from "../../resolve/language.js";
import { doubts } from "./doubts.js";
import query from "./facts.scm";
import { rules } from "./imports.js";
import jsx from "./jsx.scm";
import { syntax } from "./syntax.js";

export const tsxQuery = query + jsx;

export const typescript: Language = {
  name: "typescript",
  dialects: [
    { grammar: "typescript", extensions: ["ts", "mts", "cts"], query },
    { grammar: "tsx", extensions: ["tsx"], query: tsxQuery },
  ],
  syntax,
  rules,
  doubts,
  usedFrom: ["vue", "svelte", "astro"],
};
