import { INSTANCE, MODULE } from "../../facts/facts.js";
import { typeIn } from "../../resolve/absence.js";
import type { NewCodeRules } from "../../resolve/new-code-rules.js";
import { folderOf, joinPath } from "../../resolve/paths.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { definitionsAround, type Site } from "../../resolve/values.js";
import { hasWord, wordPattern } from "../../resolve/word-pattern.js";

const MADE_BY_A_BUILD = /(_pb2(_grpc)?|(^|[._])version|_rc|_ui)$|(^|\.)_\w+$/;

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

const MARKS_A_ROOT = ["pyproject.toml", "setup.py", "manage.py", "requirements.txt"];

/** Whether an import may be of an installed module, though some folder of the project has one of its name. */
function mayBeInstalled(specifier: string, site: Site, now: Snapshot): boolean {
  const [top = ""] = specifier.split(".");
  const value = top && now.evaluate([MODULE + top], site);
  if (!value || !("module" in value)) return false;
  const { project } = now;
  const place = value.module.replace(/(\/__init__)?\.pyi?$/, "");
  const root = folderOf(place);
  const isRoot =
    /^$|(^|\/)src$/.test(root) || MARKS_A_ROOT.some((name) => project.has(joinPath(root, name)));
  const isOnPath = isRoot || site.file.path.startsWith(`${place}/`);
  // A folder with no `__init__.py` comes after all that is installed, unless a module in it is meant.
  const meant = now.evaluate([MODULE + specifier], site);
  const isBareFolder =
    !project.has(value.module) && !(meant && "module" in meant && project.has(meant.module));
  return !isOnPath || isBareFolder || value.module === site.file.path;
}

export const newCode: NewCodeRules = {
  placesOf(specifier, site, now) {
    const dots = /^\.*/.exec(specifier)?.[0] ?? "";
    const parts = specifier.slice(dots.length).split(".");
    if (MADE_BY_A_BUILD.test(specifier) || mayBeInstalled(specifier, site, now)) return [];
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
  mayBeMisread: ({ name, chain, site, receiver, line, text }, now) =>
    (chain[0]?.[0] === MODULE && mayBeInstalled(chain[0].slice(1), site, now)) ||
    // A parameter does not hide an import from the heading that it stands in.
    (site.file.exported.has(receiver ?? "") && chain.includes(INSTANCE)) ||
    site.file.path.endsWith(".pyi") ||
    // A special method may be that of the metaclass.
    /^__(?!init__)\w+__$/.test(name) ||
    // A class's body sees its own members, as in `@size.setter`.
    (/^\s+@/.test(line) && site.file.definitions.some((each) => each.name === receiver)) ||
    // A local class may stand in for what another branch assigns.
    site.file.definitions.some((each) => each.name === receiver && each.isLocal) ||
    // `with` gives what `__enter__` returns.
    (receiver !== undefined &&
      new RegExp(`(?<!import .{0,99}) as ${wordPattern(receiver)} *(?:[:,)\\\\]|$)`, "m").test(
        text,
      )) ||
    isOfAnotherReceiver(name, site, line),
  mayBeImplied: ({ name, holder }) =>
    /^__\w+__$|^_\w+__/.test(name) ||
    // Other libraries have a `Protocol` too.
    /\bProtocol\b/.test(typeIn(holder)?.definition.signature ?? "") ||
    ("module" in holder && MADE_BY_A_BUILD.test(name) && holder.module.endsWith("__init__.py")),
};
