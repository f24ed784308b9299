import { append } from "@codelens/findings/lists";
import { entryLosses } from "../../../api/entry-points.js";
import { publicNames } from "../../../api/exports.js";
import {
  type ApiComparison,
  entryRemoved,
  isSample,
  type Loss,
  type Package,
  type PublicApi,
} from "../../../api/public-api.js";
import { byPosition, givenByCaller } from "../../../api/signatures.js";
import { type Definition, isCallable } from "../../../facts/facts.js";
import { baseName, foldersAbove, joinPath } from "../../../resolve/paths.js";
import { hasWord, wordPattern } from "../../../resolve/word-pattern.js";
import { distributionIn, MANIFESTS, versionInCode } from "./distribution.js";
import { listedNames, listIn, pythonModules } from "./modules.js";

const NOT_INSTALLED = /^(docs?|examples?|scripts?|tools?|bin|bench\w*|ci|release|tasks|testing)$/;
const HIDDEN = /^(_|(internal|vendor(ed)?|migrations|conftest|benchmarks)$)/;

export const pythonDistributions: PublicApi = {
  isSource: (path) => path.endsWith(".py"),
  packages,
  lostExports({ path, names, isMoved, texts }) {
    const [listed, stillListed] = texts.map((text) => listedNames(text)?.names);
    // Outside `__all__` and `__init__.py`, an import is private to its module.
    const isOffered = (name: string) => listed?.has(name) ?? baseName(path) === "__init__.py";
    return [
      ...names.filter(isOffered),
      ...[...(listed ?? [])].filter((name) => isMoved || !stillListed?.has(name)),
    ];
  },
  narrowedTypes: movedParameter,
  ignoresOverloads: true,
  hasDocstrings: true,
  // A decorator such as `@dataclass` writes `__init__` itself, and `__new__` can take its arguments.
  mayGenerateMember(now, { file, definition }, name, members) {
    if (name !== "__init__" || file.symbols.has(`${definition.qualified}.__init__`)) return false;
    return (
      members.has("__new__") ||
      /^\s*[@)]/.test(now.lines(file.path)[definition.startLine - 2] ?? "")
    );
  },
};

/** Finds a reordered parameter: old calls still run, and pass it the wrong argument. */
function movedParameter(old: Definition, now: Definition): string | undefined {
  if (!isCallable(old.kind)) return undefined;
  const [before = [], after = []] = [old, now].map(
    ({ parameters }) => parameters && byPosition(givenByCaller(parameters)).map(({ name }) => name),
  );
  const moved = before.find(
    (name, index) => !name.startsWith("_") && after.includes(name) && after[index] !== name,
  );
  return moved && `takes \`${moved}\` at another position`;
}

function packages(comparison: ApiComparison): Package[] {
  const { old, now, touched } = comparison;
  const byFolder = new Map<string, string[]>();
  for (const path of touched) {
    const folder = foldersAbove(path).find((each) =>
      MANIFESTS.some((name) => old.project.has(joinPath(each, name))),
    );
    if (folder !== undefined && !isSample(`${folder}/`)) append(byFolder, folder, path);
  }
  return [...byFolder].flatMap(([folder, paths]) => {
    const [before, after] = [distributionIn(old, folder), distributionIn(now, folder)];
    if (!before || !after) return [];
    // A name is offered by the packages above its module, as a rule. The outermost come first.
    const candidates = paths.flatMap((path) => [
      ...foldersAbove(path)
        .map((each) => joinPath(each, "__init__.py"))
        .reverse(),
      path,
    ]);
    const entries = [...new Set(candidates)].flatMap(
      (path) => entryAt(comparison, folder, before.name, path) ?? [],
    );
    const isOfferedAbove = (name: string) =>
      entries.some(
        ({ path, isDeclared }) =>
          isDeclared &&
          now.project
            .remember(`names ${path}`, () => publicNames(now, pythonModules, path))
            ?.has(name),
      );
    const undeclared = new Set<Loss>();
    const found = entries.flatMap(({ path, parts, isDeclared }): Loss[] => {
      const all = moduleLosses(comparison, folder, path, parts);
      if (isDeclared) return all;
      const own = all.filter(
        ({ kind, symbol }) => kind !== "entry" && !(kind === "export" && isOfferedAbove(symbol)),
      );
      for (const loss of own) undeclared.add(loss);
      return own;
    });
    // Where a module does not say what it offers, only the manual can.
    const isDocumented = documentedIn(comparison, [...undeclared]);
    const losses = found.filter((loss) => !undeclared.has(loss) || isDocumented(loss));
    const [first] = entries;
    if (!first) return [];
    const top = first.parts[0] ?? "";
    const versionIn = (snapshot: typeof old) =>
      (losses.length > 0 ? rootsIn(folder) : [])
        .map((root) => versionInCode(snapshot, joinPath(root, top)))
        .find(Boolean);
    return {
      name: after.name || top,
      manifest: after.manifest,
      oldVersion: before.version ?? versionIn(old),
      newVersion: after.version ?? versionIn(now),
      losses,
    };
  });
}

const rootsIn = (folder: string) => ["src", "lib", ""].map((name) => joinPath(folder, name));

/** A public module. It declares its API if it is an `__init__.py`, has `__all__` or is the distribution itself. */
function entryAt({ old }: ApiComparison, folder: string, distribution: string, path: string) {
  const root = rootsIn(folder).find((each) => !each || path.startsWith(`${each}/`));
  if (root === undefined || !old.project.has(path)) return undefined;
  const parts = path
    .slice(root ? root.length + 1 : 0)
    .replace(/\/__init__\.py$|\.py$/, "")
    .split("/");
  const [top = ""] = parts;
  if (parts.some((part) => HIDDEN.test(part) || !/^\w+$/.test(part))) return undefined;
  const isMainPackage = distribution.toLowerCase().replace(/[-.]/g, "_") === top.toLowerCase();
  const isInstalled =
    isMainPackage ||
    (!NOT_INSTALLED.test(top) &&
      (root !== folder || old.project.has(joinPath(root, top, "__init__.py"))));
  const isDeclared =
    path.endsWith("/__init__.py") ||
    (isMainPackage && parts.length === 1) ||
    listIn(old, path) !== undefined;
  return isInstalled ? { path, parts, isDeclared } : undefined;
}

const MAX_PAGES = 200;
const MAX_MODULES = 100;

const isManual = (path: string) =>
  /(^|\/)(docs?\/.*|readme)\.(md|rst)$/i.test(path) &&
  !/change|release|history|news|internal|contribut|migrat|deprecat/i.test(path);

/** Tells whether the project's manual presented a lost name, as it was before the change. */
function documentedIn(
  { files, old, filesWith }: ApiComparison,
  losses: Loss[],
): (loss: Loss) => boolean {
  const modules = [...new Set(losses.map(({ entry }) => entry))].slice(0, MAX_MODULES);
  if (modules.length === 0) return () => false;
  const hits = [...filesWith(modules, ["md", "rst"]).values()].flat().sort();
  // The search saw the new side, where the change may have deleted the name.
  const edited = files.map(({ path, oldPath = path }) => oldPath);
  const paths = [...new Set([...edited, ...hits])].filter(isManual).slice(0, MAX_PAGES);
  const pages = paths.map((path) => old.text(path));

  return ({ entry, symbol }) => {
    const [module, name] = [wordPattern(entry), wordPattern(symbol.split(".")[0] ?? "")];
    const isNamed = new RegExp(
      [
        `${module}\\.${name}`,
        `from ${module} import .*${name}`,
        // Sphinx and mkdocstrings can present a whole module.
        `automodule:: ${module}\\s+:members:\\s*$`,
        `^::: ${module}\\s*$`,
      ].join("|"),
      "m",
    );
    const isCurrent = new RegExp(`module:: ${module}\\s*$`, "m");
    const isListed = new RegExp(`^\\.\\. (?:auto|py:)?\\w+:: ${name}`, "m");
    return pages.some(
      (page) =>
        hasWord(page, entry) &&
        (isNamed.test(page) || (isCurrent.test(page) && isListed.test(page))),
    );
  };
}

function moduleLosses(comparison: ApiComparison, folder: string, oldPath: string, parts: string[]) {
  const { old, now } = comparison;
  const specifier = parts.join(".");
  // It may have become a package, or moved into `src`.
  const stems = rootsIn(folder).map((root) => joinPath(root, ...parts));
  const newPath = [oldPath, ...stems.flatMap((stem) => [`${stem}/__init__.py`, `${stem}.py`])].find(
    (path) => now.project.has(path),
  );
  if (newPath)
    return entryLosses(comparison, pythonModules, { specifier, oldPath, newPaths: [newPath] });
  // A stub, a compiled module or a namespace package may have replaced it.
  const stillExists = now.paths.some((path) =>
    stems.some((stem) => path.startsWith(`${stem}.`) || path.startsWith(`${stem}/`)),
  );
  const isRootMoved = comparison.files.some(
    ({ path, oldPath: from }) =>
      from === oldPath && path.endsWith(`/${parts.join("/")}/__init__.py`),
  );
  if (stillExists || isRootMoved || publicNames(old, pythonModules, oldPath).size === 0) return [];
  return [entryRemoved(specifier)];
}
