import { groupBy } from "@codelens/findings/lists";
import type { Comparison } from "../../compare/comparison.js";
import { baseName, folderOf } from "../../resolve/paths.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { SourceFile } from "../../resolve/values.js";

/** Enough for the code and the tests of several modules. */
const MAX_FOLDERS = 6;

/** The folders whose files declare a namespace. None if it is, or may also be, that of a dependency. */
export function foldersOfNamespace(
  comparison: Comparison,
  now: Snapshot,
  namespace: string,
  user: SourceFile,
): string[] {
  const parts = namespace.split(".");
  const own = user.namespace?.split(".") ?? [];
  // A reversed domain says nothing until its second part.
  const rootLength = /^[a-z]{2,3}$/.test(parts[0] ?? "") ? 2 : 1;
  if (String(parts.slice(0, rootLength)) !== String(own.slice(0, rootLength))) return [];
  const byName = comparison.keep(`folders ${now.paths.length}`, () =>
    groupBy(new Set(now.paths.map(folderOf)), (folder) => baseName(folder).toLowerCase()),
  );
  const named = byName.get(parts.at(-1)?.toLowerCase() ?? "") ?? [];
  const { project } = now;
  return named.slice(0, MAX_FOLDERS).filter((folder) => {
    const path = project.pathsIn(folder).find((each) => project.languageOf(each) === user.language);
    return path !== undefined && project.file(path)?.namespace === namespace;
  });
}
