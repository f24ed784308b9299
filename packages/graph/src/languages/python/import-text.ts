import { posix } from "node:path";
import { append } from "@codelens/findings/lists";
import { baseName, byAnalogy, folderOf, foldersAbove } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import type { Move, ReferenceRules } from "../../resolve/reference-rules.js";
import { escaped, wordPattern } from "../../resolve/word-pattern.js";

const stemOf = (path: string) => path.replace(/(\/__init__)?\.pyi?$/, "");

export const moduleWord = (path: string) => baseName(stemOf(path));

const FROM_IMPORT = /\bfrom[ \t]+([\w.]+)[ \t]+import\b[ \t]*(\([^)]*\)|(?:.*\\\r?\n)*.*)/g;

export const importers: ReferenceRules["importers"] = {
  wildcard: "import *",
  among(files) {
    const byModule = new Map<string, { path: string; list: string }[]>();
    for (const { path, text } of files) {
      for (const [, module = "", list = ""] of text.matchAll(FROM_IMPORT)) {
        const word = module.split(".").at(-1) || path.split("/").at(-1 - module.length);
        append(byModule, word ?? "", { path, list });
      }
    }
    return (name, home) => {
      const takes = new RegExp(`^\\*|${wordPattern(name)}`);
      const modules = new Set([moduleWord(home)]);
      for (const module of modules)
        for (const { path, list } of byModule.get(module) ?? [])
          if (takes.test(list)) modules.add(moduleWord(path));
      return [...modules];
    };
  },
};

export const imports: ReferenceRules["imports"] = {
  specifiers,
  specifierIn: (specifier) =>
    `(?<=^\\s*import )${escaped(specifier)}(?= as )|(?<=^\\s*from )${escaped(specifier)}(?= import \\*)`,
  lists: {
    forms: [
      /[ \t]*from (?<specifier>[\w.]+) import \((?<list>[^()]*)\)(?= *$)/dmy,
      /[ \t]*from (?<specifier>[\w.]+) import (?<list>[\w, ]*\w)(?= *$)/dmy,
    ],
    comment: /#.*/g,
  },
  parentOf: (path) => ({ path: `${folderOf(stemOf(path))}/__init__.py`, name: moduleWord(path) }),
};

function specifiers({ specifier, was, target }: Move, from: string, project: Project): string[] {
  const partsOf = (path: string) => stemOf(path).split("/");
  const topOf = (path: string) =>
    foldersAbove(path).findLast((folder) => folder && project.has(`${folder}/__init__.py`));
  const top = topOf(target);
  const absolute = partsOf(
    top ? posix.relative(`/${folderOf(top)}`, `/${target}`) : posix.basename(target),
  );
  const steps = posix.relative(`/${folderOf(from)}`, `/${partsOf(target).join("/")}`).split("/");
  const below = steps.filter((step) => step !== "..");
  const relative = ".".repeat(1 + steps.length - below.length) + below.join(".");
  const inPackage = top === topOf(from) ? [relative] : [];
  const alike = specifier.startsWith(".")
    ? inPackage
    : byAnalogy(specifier, stemOf(was), stemOf(target), ".");
  return [...alike, absolute.join(".")].filter((each) => /^[\w.]+$/.test(each));
}
