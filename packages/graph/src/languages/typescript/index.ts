import type { Language } from "../../resolve/language.js";
import query from "./facts.scm";
import { FORMS } from "./forms.js";
import { rules } from "./imports.js";
import jsx from "./jsx.scm";
import { references } from "./references.js";
import { refine } from "./refine.js";
import { shapes } from "./shapes.js";
import { statement } from "./statements.js";

/** Rewrites valid TypeScript on which the grammar would lose an import, or the rest of the file. */
function prepare(text: string, grammar: string): string[] {
  const plain = text
    .replace(/^export type \*/gm, "export      *")
    // `f<typeof import("a")>()` reads as a comparison with nothing.
    .replace(
      /(?<=<\s{0,40}typeof )import\(['"][^'"\n]{1,200}['"]\)(?=\s{0,40}>\([)\r\n])/g,
      (type) => "_".padEnd(type.length),
    )
    .replace(
      /(from ['"][^'"\n]{1,200}['"])( with \{[^}\n]{0,100}\})/g,
      (_, from, attributes) => from + " ".repeat(attributes.length),
    );
  const mayHaveSignatures = grammar === "typescript" && /\n[ \t]{1,40}</.test(plain);
  return [mayHaveSignatures ? separateCallSignatures(plain) : plain];
}

/** With no semicolon before it, `<T>(a: T): T` reads as type arguments of the line above. */
function separateCallSignatures(text: string): string {
  let isAfterType = false;
  const lines = text.split("\n").map((line) => {
    const code = line.trim();
    if (code === "" || /^(\/[/*]|\*)/.test(code)) return line;
    const starts = isAfterType && /^\s+<(?:$|\s|const |[A-Z]\w*(?: extends | =|,|>\())/.test(line);
    isAfterType = /(?:[\w\])}]|(?<!=)>)$/.test(code);
    return starts ? `;${line.slice(1)}` : line;
  });
  return lines.join("\n");
}

export const tsxQuery = query + jsx;

export const typescript: Language = {
  name: "typescript",
  dialects: [
    { grammar: "typescript", extensions: ["ts", "mts", "cts"], query },
    { grammar: "tsx", extensions: ["tsx"], query: tsxQuery },
  ],
  syntax: {
    forms: FORMS,
    statement,
    refine,
    shapes,
    hoists: true,
    bindsDefinitions: true,
    freeNames: "nowhere",
    listsExports: true,
    isPublic: ({ name, signature }) => !name.startsWith("#") && !/^private\b/.test(signature),
    isDeclaration: ({ type }) => type.endsWith("_signature") && type !== "property_signature",
    prepare,
  },
  rules,
  references,
  usedFrom: ["vue", "svelte", "astro"],
  moduleWord: (path) => /([^/]+?)(\/index)?(\.d)?\.\w+$/.exec(path)?.[1],
  calledImplicitly: /^(constructor|toJSON|valueOf|then)$/,
};
