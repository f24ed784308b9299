import { type ModuleRules, moduleOf } from "../../../api/exports.js";
import { folderOf } from "../../../resolve/paths.js";
import type { Snapshot } from "../../../resolve/snapshot.js";
import type { SourceFile } from "../../../resolve/values.js";
import { hasWord, wordPattern } from "../../../resolve/word-pattern.js";
import { withoutComments } from "../references.js";

const LITERAL =
  /^[ \t]*__all__\s*(?::[^=\n]*)?(?:\+?=|\.extend\(|\.append)\s*[[(]([\w\s,"']*)[\])]\)?[ \t\r]*$/gm;

/** What `__all__` names. It is complete if nothing but literal lists make it. */
export function listedNames(text: string): { names: Set<string>; isComplete: boolean } | undefined {
  if (!text.includes("__all__")) return undefined;
  const code = withoutComments(text);
  const writes = code.match(/^[ \t]*__all__\b/gm)?.length ?? 0;
  if (writes === 0) return undefined;
  const lists = [...code.matchAll(LITERAL)].map(([, list = ""]) => list);
  const items = lists.flatMap((list) => list.split(",").map((item) => item.trim())).filter(Boolean);
  const names = items.flatMap((item) => /^["'](\w+)["']$/.exec(item)?.[1] ?? []);
  return {
    names: new Set(names),
    isComplete: lists.length === writes && names.length === items.length,
  };
}

export const listIn = (snapshot: Snapshot, path: string) =>
  snapshot.project.remember(`__all__ ${path}`, () => listedNames(snapshot.text(path)));

const codeOf = (snapshot: Snapshot, path: string) =>
  snapshot.project.remember(`code ${path}`, () => withoutComments(snapshot.text(path))) ?? "";

/** What it imports is not there when the program runs. */
const TYPE_CHECKING_BLOCK = /^if (?:\w+\.)?TYPE_CHECKING:.*(?:\r?\n(?:[ \t].*)?$)*/gm;

/** An import from the package's own modules that the file has no use for itself, or that it spells `a as a`. */
function reExports(snapshot: Snapshot, file: SourceFile): string[] {
  if (!file.path.endsWith("__init__.py")) return [];
  const uses = snapshot.facts(file.path)?.uses ?? [];
  const used = new Set(
    uses.flatMap(([kind, , chain]) => (kind === "imports" ? [] : String(chain.slice(0, 2)))),
  );
  const code = codeOf(snapshot, file.path).replace(TYPE_CHECKING_BLOCK, "");
  return file.exports.flatMap(([name, chain]) => {
    if (!hasWord(code, name)) return [];
    const source = chain.length === 2 ? moduleOf(snapshot, file, chain) : undefined;
    const isOwn = source?.startsWith(`${folderOf(file.path)}/`) && !used.has(String(chain));
    return isOwn || hasWord(code, `${name} as ${name}`) ? name : [];
  });
}

const DYNAMIC =
  /^[ \t]*(def __getattr__|__getattr__\b)|\b(globals|locals|vars)\(\)|sys\.modules\[|^[ \t]*exec\(/m;

export const pythonModules: ModuleRules = {
  exportedNames(snapshot, file) {
    const listed = listIn(snapshot, file.path);
    if (listed) return [...listed.names];
    // A variable in lower case is a logger or the like, and a short one a type variable.
    const defined = file.definitions.filter(
      ({ name, qualified, kind, isLocal }) =>
        !isLocal && name === qualified && (kind !== "variable" || /^[A-Z][A-Z\d_]{3,}$/.test(name)),
    );
    return [...defined.map(({ name }) => name), ...reExports(snapshot, file)].filter(
      (name) => !name.startsWith("_"),
    );
  },

  isInWildcard(snapshot, { path }, name) {
    const listed = listIn(snapshot, path);
    return listed ? listed.names.has(name) || !listed.isComplete : !name.startsWith("_");
  },

  listName: "__all__",

  isUnlisted(snapshot, { path }, name) {
    const listed = listIn(snapshot, path);
    // A name in quotes elsewhere is kept alive by `__getattr__`, as a rule.
    const isQuoted = () => new RegExp(`["']${wordPattern(name)}["']`).test(codeOf(snapshot, path));
    return listed?.isComplete === true && !listed.names.has(name) && (!name || !isQuoted());
  },

  mayExportDynamically(snapshot, { path }, name) {
    const code = codeOf(snapshot, path);
    if (snapshot.project.remember(`dynamic ${path}`, () => DYNAMIC.test(code))) return true;
    const binds = `^[ \\t]*(?:for|with|global|except|type)\\b.*${wordPattern(name)}`;
    return hasWord(code, name) && new RegExp(binds, "m").test(code);
  },
};
