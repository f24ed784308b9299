import type { ModuleRules } from "../../../api/exports.js";
import { isCallable, MODULE, OWN, ownDefinition, WHOLE_MODULE } from "../../../facts/facts.js";
import type { Snapshot } from "../../../resolve/snapshot.js";
import type { SourceFile } from "../../../resolve/values.js";
import { hasWord, wordPattern } from "../../../resolve/word-pattern.js";
import { isDeclarationFile } from "../packages.js";

const withoutComments = (text: string) =>
  text.replace(/^[ \t]*\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|(?<!\S)\/\/.*/gm, "");

/** The names that are exported for their types alone, and the modules of `export type *`. */
export function typeOnlyExports(text: string): Set<string> {
  const code = withoutComments(text);
  const [imported, types, values] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const lists = code.matchAll(/^(import|export)\s+(type\s*)?\{([^{}]*)\}(\s*from\b)?/gm);
  for (const [, verb, isType, list = "", from] of lists) {
    for (const item of list.split(",")) {
      const [, marked, name = "", alias = name] =
        /^(type\s+(?!as\s))?(\S+)(?:\s+as\s+(\S+))?$/.exec(item.trim()) ?? [];
      const isTypeOnly = isType || marked || (verb === "export" && !from && imported.has(name));
      if (verb === "export") (isTypeOnly ? types : values).add(alias);
      else if (isTypeOnly) imported.add(alias);
    }
  }
  for (const [, isType, module] of code.matchAll(/^export\s+(type\s*)?\*\s*from\s*["'](.*?)["']/gm))
    (isType ? types : values).add(MODULE + module);
  for (const [, name = ""] of code.matchAll(/^export (?:const|let|function|class) ([\w$]+)/gm))
    values.add(name);
  return new Set([...types].filter((name) => !values.has(name)));
}

const codeOf = (snapshot: Snapshot, { path }: SourceFile) =>
  snapshot.project.remember(`code ${path}`, () => withoutComments(snapshot.text(path))) ?? "";

/** `exports` as anything but the target of an assignment or the owner of a named member. */
const COMPUTED =
  /(?<![\w$.'"`/-])(?:module\.)?exports\s*[[,)]|\.\.\.\s*[\w$][\w$.]{0,200}\(|^[ \t]*\[.*\]\s*:/m;

export const scriptModules: ModuleRules = {
  exportedNames(snapshot, file) {
    // The exports in an ambient module's block are not the file's.
    if (isDeclarationFile(file.path) && /^declare module\b/m.test(snapshot.text(file.path)))
      return [];
    return file.exports.flatMap(([name, [head = ""]]) => {
      if (name === WHOLE_MODULE) return head[0] === OWN ? "default" : [];
      return /^_|\./.test(name) || /^(unstable|experimental)_/i.test(name) ? [] : name;
    });
  },

  isInWildcard: (_snapshot, _file, name) => name !== "default",

  mayExportDynamically(snapshot, file, name) {
    const code = codeOf(snapshot, file);
    const whole = file.exported.get(WHOLE_MODULE) ?? [];
    const isCommonJs = snapshot.project.remember(
      `commonjs ${file.path}`,
      () => whole.length > 0 || (!/^export\b/m.test(code) && /\bexports\b/.test(code)),
    );
    if (!isCommonJs) {
      if (!hasWord(code, name)) return false;
      const statement = new RegExp(`^export\\b[\\w \\t*]*${wordPattern(name)}`, "m");
      return isDeclarationFile(file.path) || statement.test(code);
    }
    const isPlain = whole.every(([head = "", step]) => {
      const kind = ownDefinition(file, head)?.kind ?? "";
      return step === undefined && (head[0] === MODULE || kind === "class" || isCallable(kind));
    });
    if (name === "default" || !isPlain || COMPUTED.test(code)) return true;
    const word = wordPattern(name);
    return (
      hasWord(code, name) &&
      new RegExp(`\\.${word}\\s*=[^=]|["'\`]${word}["'\`]|\\b(?:static|get) ${word}`).test(code)
    );
  },

  isTypeOnly: (snapshot, { path }, name) =>
    snapshot.project
      .remember(`type-only ${path}`, () => typeOnlyExports(snapshot.text(path)))
      ?.has(name) === true,
};
