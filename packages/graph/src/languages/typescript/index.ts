import type { Language } from "../../resolve/language.js";
import query from "./facts.scm";
import { rules } from "./imports.js";
import jsx from "./jsx.scm";
import { references } from "./references.js";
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
  references,
  usedFrom: ["vue", "svelte", "astro"],
  moduleWord: (path) => /([^/]+)\/index(\.d)?\.\w+$/.exec(path)?.[1],
  calledImplicitly: /^(constructor|toJSON|valueOf|then)$/,
};
