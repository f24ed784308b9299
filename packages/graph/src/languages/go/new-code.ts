import { MODULE } from "../../facts/facts.js";
import { typeIn } from "../../resolve/absence.js";
import type { DefiningLine, NewCodeRules } from "../../resolve/new-code-rules.js";
import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { packageFolder } from "./modules.js";

const FUNCTION = /^func (?:\((?:\w+ )?\*?(\w+)[^)]*\) )?(\w+)/;
const DECLARATION = /^(type|var|const) (\w+(?:, \w+)*)?/;
/** A field, an embedded type, an interface's method, or a name in a group of declarations. */
const ENTRY = /^\t\*?(?:\w+\.)?(\w+(?:, \w+)*)/;

function definitionsIn(lines: string[]): DefiningLine[] {
  const found: DefiningLine[] = [];
  const add = (at: number, names: string | undefined, owner?: string) => {
    for (const name of names?.split(", ") ?? []) found.push({ name, owner, line: at + 1 });
  };
  let block: { owner?: string } | undefined;
  lines.forEach((text, at) => {
    if (text[0] === "\t") {
      if (block) add(at, ENTRY.exec(text)?.[1], block.owner);
    } else if (/^[ftvc]/.test(text)) {
      const [declaration, method] = [DECLARATION.exec(text), FUNCTION.exec(text)];
      block = declaration ? { owner: declaration[2] } : undefined;
      add(at, declaration?.[2] ?? method?.[2], method?.[1]);
    }
  });
  return found;
}

export const newCode: NewCodeRules = {
  placesOf(specifier, { file }, { project }) {
    const folder = packageFolder(specifier, file.path, project);
    // A folder with files of other kinds holds the sources of a generator.
    return folder === undefined || project.pathsIn(folder).length > 0 ? [] : [folder];
  },
  // A package's outside tests share its folder, and are no part of what they import.
  mayBeMisread: ({ name, chain: [head = ""], site: { file } }) =>
    head[0] === MODULE &&
    file.namespace?.endsWith("_test") === true &&
    (file.symbols.has(name) || /^(Test|Benchmark|Example)/.test(name)),
  // The keys of a map's literal are values.
  mayBeImplied: ({ holder, isKey }) => isKey && typeIn(holder)?.definition.kind !== "struct",
  definitionsIn,
};

const PLAIN_IMPORT = /^(?:import|[ \t])[ \t]*"([^"\n]+)"/gm;

/** The package of a dependency need not have the name of its folder. Go forbids an unused import. */
function hasImportOfUnknownName(text: string): boolean {
  const start = text.search(/^(func|type|var|const)\b/m);
  const [head, code] = [text.slice(0, Math.max(0, start)), text.slice(start)];
  return [...head.matchAll(PLAIN_IMPORT)].some(([, path = ""]) => {
    const usual = /([^/]+?)(?:[./]v\d+)?$/.exec(path)?.[1]?.replace(/^go-|[-.]go$/, "") ?? "";
    const isVersioned = /\/v\d+$/.test(path);
    return /[./-]/.test(path.split("/")[0] ?? "") || isVersioned
      ? !new RegExp(`(?<!\\.)${wordPattern(usual)}\\.\\w`).test(code)
      : false;
  });
}

export const unbound: ReferenceRules["unbound"] = {
  mayBeBound(now, file, name) {
    const text = now.text(file.path);
    const word = wordPattern(name);
    const isOfPackage = new RegExp(`(?<!\\.)${word}\\.[A-Z]`).test(text);
    return (
      // A receiver declares its type parameters.
      new RegExp(`^func \\([^)\\n]*\\[[^)\\n]*${word}`, "m").test(text) ||
      // What `new` takes is read as a type, and may be a value.
      new RegExp(`\\bnew\\(${word}(?<=\\b[a-z]\\w*)`).test(text) ||
      (isOfPackage &&
        (hasImportOfUnknownName(text) ||
          now
            .facts(file.path)
            ?.uses.some(
              ([kind, , [head = ""]]) =>
                kind === "imports" && head[0] === MODULE && head.endsWith(`/${name}`),
            ) === true))
    );
  },
};
