import { append } from "@codelens/findings/lists";
import type { Comparison } from "../../compare/comparison.js";
import { isOwnCode } from "../../compare/file-changes.js";
import type { Files } from "../../resolve/snapshot.js";

/** For each word, the files of the project's own code that hold it. */
export const ownFilesWith = (comparison: Comparison, words: Iterable<string>) =>
  new Map(Array.from(comparison.filesWith(words), ([word, all]) => [word, all.filter(isOwnCode)]));

/**
 * The files of the new side. A global name is looked for in its `hits` too, and in only those of the
 * changed files that may define it: new code has many names, and a large change many files.
 */
export function newFiles(
  comparison: Comparison,
  hits?: ReadonlyMap<string, readonly string[]>,
): Files {
  const files = comparison.filesOf("new");
  const { whole, byName } = comparison.keep("changed files by name", () => {
    const all = comparison.wholeFacts();
    const paths = new Map<string, string[]>();
    for (const [path, { outline }] of all)
      for (const name of new Set(outline.definitions.map((each) => each.name)))
        append(paths, name, path);
    return { whole: all, byName: paths };
  });
  const others = (name: string) =>
    comparison.keep(`defining ${files.paths.length} ${name}`, () =>
      [...files.defining(name)].filter((path) => !whole.has(path)),
    );
  return {
    ...files,
    defining: (name) => [...others(name), ...(byName.get(name) ?? []), ...(hits?.get(name) ?? [])],
  };
}
