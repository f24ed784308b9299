import { MODULE } from "../../facts/facts.js";
import { typeIn } from "../../resolve/absence.js";
import type { NewCodeRules } from "../../resolve/new-code-rules.js";
import { folderOf, joinPath } from "../../resolve/paths.js";
import { definitionsAround, type Site } from "../../resolve/values.js";
import { hasWord, wordPattern } from "../../resolve/word-pattern.js";

const MADE_BY_A_BUILD = /(_pb2(_grpc)?|_?version|_rc|_ui)$|(^|\.)_\w+$/;

/** The text of a package that has modules in other places, or makes them. */
const EXTENDS_ITS_PATH = /__path__|declare_namespace|sys\.(modules|meta_path)/;

/** `self` and `cls` are read as the class around them, but are only that as a method's first parameter. */
function isOfAnotherReceiver(name: string, site: Site, line: string): boolean {
  const receiver = /\bcls[.(]/.test(line) ? "cls" : line.includes(`self.${name}`) && "self";
  if (!receiver) return false;
  const binder = [...definitionsAround(site)].find(
    ({ definition: { kind, signature } }) => kind === "method" || hasWord(signature, receiver),
  )?.definition;
  return binder?.kind !== "method" || !new RegExp(`\\(${receiver}\\b`).test(binder.signature);
}

export const newCode: NewCodeRules = {
  placesOf(specifier, site, now) {
    const dots = /^\.*/.exec(specifier)?.[0] ?? "";
    const parts = specifier.slice(dots.length).split(".");
    if (MADE_BY_A_BUILD.test(specifier)) return [];
    // The longest part of it that exists has to be a package of the project's, with a file of its own.
    for (let count = parts.length - 1; count >= (dots ? 0 : 1); count--) {
      const value = now.evaluate([MODULE + dots + parts.slice(0, count).join(".")], site);
      if (!value || !("module" in value)) continue;
      const isPackage = /(^|\/)__init__\.py$/.test(value.module);
      const isOwn = dots !== "" || now.project.has(value.module);
      return isPackage && isOwn && !EXTENDS_ITS_PATH.test(now.text(value.module))
        ? [joinPath(folderOf(value.module), parts[count] ?? "")]
        : [];
    }
    return [];
  },
  mayBeMisread: ({ name, site, receiver, line, text }) =>
    site.file.path.endsWith(".pyi") ||
    // A special method may be that of the metaclass.
    /^__(?!init__)\w+__$/.test(name) ||
    // A class's body sees its own members, as in `@size.setter`.
    (/^\s+@/.test(line) && site.file.definitions.some((each) => each.name === receiver)) ||
    // `with` gives what `__enter__` returns.
    (receiver !== undefined &&
      new RegExp(`(?<!import .{0,99}) as ${wordPattern(receiver)}`).test(text)) ||
    isOfAnotherReceiver(name, site, line),
  mayBeImplied: ({ name, holder }) =>
    /^__\w+__$|^_\w+__/.test(name) ||
    // Other libraries have a `Protocol` too.
    /\bProtocol\b/.test(typeIn(holder)?.definition.signature ?? "") ||
    ("module" in holder && MADE_BY_A_BUILD.test(name) && holder.module.endsWith("__init__.py")),
};
