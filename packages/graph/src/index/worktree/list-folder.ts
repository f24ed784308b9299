import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@codelens/git";
import { decodeText } from "@codelens/git/files";
import ignore, { type Ignore } from "ignore";
import { isLeftOut } from "../../facts/file-kinds.js";
import { BUILD_FILE } from "../../languages/languages.js";

export const MAX_FILES = 200_000;

export function tooManyFiles(root: string): InputError {
  return new InputError(
    "too-large",
    `${root} has more than ${MAX_FILES.toLocaleString("en-US")} files to index. List generated folders in .gitignore, or index a smaller project.`,
  );
}

export function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // A folder that went, or that we may not read, has nothing to index.
    return [];
  }
}

const USUAL_NAME = /(^|\/)(build|dist|out|target|coverage)$/;

/** For a folder in which git tracks nothing: whether it lies where a build tool writes. */
export const isOutputFolder = (root: string, folder: string) =>
  USUAL_NAME.test(folder) &&
  entriesOf(dirname(join(root, folder))).some(({ name }) => BUILD_FILE.test(name));

/** The files and folders of a project that has no git, less what its `.gitignore` files name. */
export function listFolder(root: string): { paths: string[]; folders: string[] } {
  const paths: string[] = [];
  const queue: { prefix: string; rules: [prefix: string, Ignore][] }[] = [
    { prefix: "", rules: [] },
  ];
  for (const { prefix, rules: inherited } of queue) {
    const entries = entriesOf(join(root, prefix));
    const rules = [...inherited];
    if (entries.some((entry) => entry.name === ".gitignore" && entry.isFile())) {
      const text = decodeText(readFileSync(join(root, prefix, ".gitignore")));
      rules.unshift([prefix, ignore({ allowRelativePaths: true }).add(text)]);
    }
    for (const entry of entries) {
      const path = prefix + entry.name + (entry.isDirectory() ? "/" : "");
      const verdict = rules
        .map(([base, each]) => each.test(path.slice(base.length)))
        .find(({ ignored, unignored }) => ignored || unignored);
      if (verdict?.ignored || isLeftOut(path)) continue;
      if (!entry.isDirectory()) paths.push(path);
      else if (!isOutputFolder(root, path.slice(0, -1))) queue.push({ prefix: path, rules });
    }
    if (paths.length + queue.length > MAX_FILES) throw tooManyFiles(root);
  }
  return { paths, folders: queue.map(({ prefix }) => prefix.slice(0, -1)) };
}
