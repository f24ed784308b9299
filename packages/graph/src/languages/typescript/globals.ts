import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { escaped, hasWord, wordPattern } from "../../text/word-pattern.js";

/** The marks of tools that import names unasked. */
const AUTO_IMPORTS = ["auto-imports.d.ts", "nuxt.config.ts", "nuxt.config.js", "nitro.config.ts"];

const isDeclarationFile = (path: string) => /\.d\.[cm]?ts$/.test(path);
const isModule = (source: string) =>
  /^[ \t\uFEFF]*(import|export)\b|\brequire\(|\bexports\b/m.test(source);

/** The ways in which a script has a name that it neither defines nor imports. */
export const unbound: ReferenceRules["unbound"] = {
  // A name that was taken from a dependency may be a global as well.
  wasImported: (old, file, _name, chain) =>
    chain.length > 1 && old.evaluate(chain, { file, within: -1 }) !== undefined,

  mayBeBound(now, { path, language }, name, others) {
    const word = wordPattern(name);
    const tag = /^[a-z]/.test(name) ? `|</?${word}` : "";
    const binds = new RegExp(
      `\\b(?:var|infer|class|function\\s*\\*?|global|typeof)\\s+${word}|[[,]\\s*${word}\\s*(?:\\??:| in )${tag}`,
    );
    const makesGlobal = new RegExp(
      `\\bdeclare global\\b|\\b(global|globalThis|window|self)\\.${escaped(name)} =`,
    );
    // Scripts that are no modules share their names, as do declaration files.
    const supplies = (other: string) => {
      const text = now.text(other);
      return (
        now.project.languageOf(other)?.rules === language.rules &&
        hasWord(text, name) &&
        (isDeclarationFile(other) || makesGlobal.test(text) || !isModule(text))
      );
    };
    return (
      isDeclarationFile(path) ||
      now.lines(path).some((line) => line.includes(name) && binds.test(line)) ||
      !isModule(now.text(path)) ||
      AUTO_IMPORTS.some((each) => now.project.pathsNamed(each).length > 0) ||
      others.some(supplies)
    );
  },
};
