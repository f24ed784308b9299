import { MODULE } from "../../facts/facts.js";
import { foldersAbove, joinPath } from "../../resolve/paths.js";
import type { LostImport } from "../../resolve/reference-rules.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { importNames, STANDARD } from "./dependencies/import-names.js";
import { MANIFEST, normalized } from "./dependencies/manifests.js";

/** Whether nothing else can supply a module that the project lost. */
export function isOwnModule({ old, now, specifier, was, site }: LostImport): boolean {
  const [top = ""] = specifier.split(".");
  if (top === "" || (top !== specifier && now.evaluate([MODULE + top], site))) return true;
  // A bare folder hid nothing that is installed, and a module that moved may be on the import path.
  const hasMoved = now.project.pathsNamed(`${top}.py`).length > 0 || hasPackage(now, top);
  return (
    old.project.has(was) && !hasMoved && !STANDARD.has(top) && !isDeclared(now, top, site.file.path)
  );
}

const hasPackage = ({ project }: Snapshot, name: string) =>
  project.pathsNamed("__init__.py").some((path) => `/${path}`.endsWith(`/${name}/__init__.py`));

/** It goes by a manifest's words, so that one in a form that we cannot parse counts too. */
function isDeclared(now: Snapshot, module: string, from: string): boolean {
  const isSupplier = (word: string) =>
    importNames(normalized(word)).some((name) => name.split(".", 1)[0] === module);
  return foldersAbove(from)
    .flatMap((folder) => [folder, joinPath(folder, "requirements")])
    .flatMap((folder) => now.project.pathsIn(folder))
    .filter((path) => MANIFEST.test(path))
    .some((path) =>
      now
        .text(path)
        .match(/[a-z][\w.-]*/gi)
        ?.some(isSupplier),
    );
}
