import { uniqueBy } from "@codelens/findings/lists";
import type { Check, Comparison } from "../compare/comparison.js";
import { type FileChange, isOwnCode } from "../compare/file-changes.js";
import { MODULE } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import { folderOf } from "../resolve/paths.js";
import { escaped } from "../resolve/word-pattern.js";
import { movedFile } from "./causes/paths.js";
import { BROKEN_REFERENCE } from "./references/break.js";
import { mayBeInstalled } from "./references/global-names.js";

/** An import of all the names of a namespace, when the change takes the last file out of it. */
export const lostNamespace: Check = {
  ...BROKEN_REFERENCE,
  run(comparison) {
    if (!comparison.change.tree) return [];
    const left = uniqueBy(comparison.files.filter(leavesNamespace), namespaceOf).filter(
      (file) => !isKeptByNeighbour(comparison, file) && !mayBeInstalled(comparison, file.oldPath),
    );
    const found = comparison.filesWith(left.map(namespaceOf));
    return left.flatMap((file) => {
      const name = namespaceOf(file);
      const paths = found.get(name) ?? [];
      if (paths.filter((path) => declares(comparison, path, file)).length > 0) return [];
      const successor = file.after?.outline.namespace;
      return paths.flatMap((path) =>
        importLines(comparison, path, file).map((line) => ({
          file: path,
          line,
          severity: "high" as const,
          title: `The ${file.language.namespaceKeyword} \`${name}\` is no longer there`,
          explanation: `${file.oldPath} was in it. After the change, no file is.`,
          recommendation: successor
            ? `Import \`${successor}\`, or remove the import.`
            : "Remove the import.",
          evidence: [{ file: file.path, line: 1, side: "old", note: "A file that was in it" }],
          edit: movedFile(comparison, file),
        })),
      );
    });
  },
};

const namespaceOf = ({ before }: FileChange) => before?.outline.namespace ?? "";

const leavesNamespace = (file: FileChange) =>
  file.language.namespaceKeyword !== undefined &&
  !file.fault &&
  namespaceOf(file) !== "" &&
  namespaceOf(file) !== file.after?.outline.namespace;

/** Where namespaces nest, one exists as long as one inside it does. */
function declares({ now }: Comparison, path: string, file: FileChange): boolean {
  const { namespaceKeyword, rules } = file.language;
  const end = rules.nestsNamespaces ? "\\b" : "(?![\\w.])";
  const declaration = `^[ \\t]*${namespaceKeyword}\\s+${escaped(namespaceOf(file))}${end}`;
  return new RegExp(declaration, "im").test(now.text(path));
}

/** Spares the search, since a namespace is a folder as a rule. */
function isKeptByNeighbour(comparison: Comparison, file: FileChange): boolean {
  const neighbour = comparison.now.project
    .pathsIn(folderOf(file.oldPath))
    .find(
      (path) =>
        !comparison.isChanged(path) && languageOf(path)?.language.rules === file.language.rules,
    );
  return neighbour !== undefined && declares(comparison, neighbour, file);
}

function importLines({ now }: Comparison, path: string, file: FileChange): number[] {
  const name = namespaceOf(file);
  const user = isOwnCode(path) ? now.project.file(path) : undefined;
  // A project may have put its own code in the namespace of a library.
  const [root = ""] = name.split(".");
  const isOfProject = user?.namespace
    ? user.namespace.split(".")[0] === root
    : isInPath(root, file);
  if (user?.language.rules !== file.language.rules || !isOfProject) return [];
  const wanted = String([MODULE, ...name.split(".")]);
  return (now.facts(path)?.uses ?? []).flatMap(([kind, , chain, lines]) =>
    kind === "imports" && String(chain) === wanted ? lines : [],
  );
}

/** For a file in no namespace: a project's own follow its folders, at least in their last part. */
function isInPath(root: string, file: FileChange): boolean {
  const parts = namespaceOf(file).split(".").slice(1);
  const folders = folderOf(file.oldPath).split(/[/.]/);
  return (
    folders.includes(root) || (parts.length > 0 && parts.every((each) => folders.includes(each)))
  );
}
