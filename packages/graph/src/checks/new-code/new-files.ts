import { append } from "@codelens/findings/lists";
import type { Comparison } from "../../compare/comparison.js";
import { isOwnCode } from "../../compare/file-changes.js";
import type { Files } from "../../resolve/snapshot.js";
import { newUsesIn, type Target } from "./new-uses.js";

/** For each word, the files of the project's own code that hold it. */
export const ownFilesWith = (comparison: Comparison, words: Iterable<string>) =>
  new Map(Array.from(comparison.filesWith(words), ([word, all]) => [word, all.filter(isOwnCode)]));

/** For each name, files that may define it. */
export type Homes = ReadonlyMap<string, readonly string[]>;

const MAX_TYPES = 100;

/** The files that declare the types which new code starts from, where no file has a type's name. */
export function homesOfTypes(comparison: Comparison, targets: Target[]): Homes {
  const keywordsOf = new Map<string, readonly string[]>();
  for (const target of targets) {
    const { after, before, language } = target.change;
    const keywords = language.references?.newCode?.typeKeywords;
    if (!after || !keywords) continue;
    for (const [, , [head = ""]] of Object.values(newUsesIn(after, before, target)).flat()) {
      const isType = /^[A-Z]\w*$/.test(head) && !language.references?.isBuiltIn(head);
      const extension = target.change.path.slice(target.change.path.lastIndexOf("."));
      if (isType && comparison.now.project.pathsNamed(head + extension).length === 0)
        keywordsOf.set(head, keywords);
    }
  }
  const headings = [...keywordsOf]
    .slice(0, MAX_TYPES)
    .map(([name, keywords]) => [name, keywords.map((each) => `${each} ${name}`)] as const);
  const found = ownFilesWith(
    comparison,
    headings.flatMap(([, all]) => all),
  );
  return new Map(
    headings.map(([name, all]) => [name, all.flatMap((each) => found.get(each) ?? [])]),
  );
}

/**
 * The files of the new side. A global name is looked for in its `hits` too, and in only those of the
 * changed files that may define it: new code has many names, and a large change many files.
 */
export function newFiles(comparison: Comparison, hits: Homes): Files {
  const files = comparison.filesOf("new");
  const { unindexed, byName } = comparison.keep("changed files by name", () => {
    const all = comparison.wholeFacts();
    const paths = new Map<string, string[]>();
    for (const [path, { outline }] of all)
      for (const name of new Set(outline.definitions.map((each) => each.name)))
        append(paths, name, path);
    const rest = [...(files.unindexed ?? [])].filter((path) => !all.has(path));
    return { unindexed: rest, byName: paths };
  });
  return {
    ...files,
    unindexed,
    defining: (name) => [
      ...files.defining(name),
      ...(byName.get(name) ?? []),
      ...(hits.get(name) ?? []),
    ],
  };
}
