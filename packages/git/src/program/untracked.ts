import { access, constants } from "node:fs/promises";
import { join } from "node:path";
import { ancestorFolders } from "../files/paths.js";
import type { Repository } from "./repository.js";
import { type RunOptions, runGit } from "./run-git.js";
import { withScratchIndex } from "./scratch-index.js";

/** A folder that can be listed and not entered shows only by git's try at its `.gitignore`. */
const FOLDER_WARNING =
  /^warning: (?:could not open directory '(.+)\/'|unable to access '(.+)\/\.gitignore'): /gm;

/**
 * Untracked files; untracked repositories, which git lists as folders and does not enter; and the
 * folders that it could not look into, each with the system's error code.
 */
export async function listUntracked(repository: Repository, pathspecs: string[], run: RunOptions) {
  const args = ["ls-files", "-z", "--others", "--exclude-standard", "--", ...pathspecs];
  let warnings = "";
  const onStderr = (text: string) => (warnings = text);
  const listing = await runGit(repository, args, { ...run, locale: "C", onStderr });
  // latin1 keeps every byte of a name that is not UTF-8.
  const names = listing.toString("latin1").split("\0").slice(0, -1);
  const bytes = (name: string) => Buffer.from(name, "latin1");
  return {
    files: names.filter((name) => !name.endsWith("/")).map(bytes),
    repositories: names
      .filter((name) => name.endsWith("/"))
      .map((name) => bytes(name.slice(0, -1)).toString()),
    unreadable: await unreadableFolders(repository.cwd, warnings),
  };
}

async function unreadableFolders(root: string, warnings: string): Promise<Map<string, string>> {
  const folders = new Map<string, string>();
  for (const [, unopened, unentered = ""] of warnings.matchAll(FOLDER_WARNING)) {
    const named = unopened ?? unentered;
    // Git names the folders inside one that cannot be entered, and the outermost is the one to mend.
    for (const folder of ancestorFolders(`${named}/`).slice(1)) {
      const path = folder.slice(0, -1);
      const needs = path === named ? constants.R_OK | constants.X_OK : constants.X_OK;
      const code = await access(join(root, path), needs).then(
        // Windows does not consult its access lists here.
        () => (path === unopened ? "EACCES" : undefined),
        (error: NodeJS.ErrnoException) => error.code,
      );
      if (!code) continue;
      folders.set(path, code);
      break;
    }
  }
  return folders;
}

/**
 * Runs `use` with a scratch index that lists `files`, beside the entries of `startFrom` if given.
 * Git then diffs them like any others, and sees a file moved without `git mv` as a rename.
 */
export function withUntrackedInIndex<T>(
  repository: Repository,
  { files, startFrom }: { files: Buffer[]; startFrom?: string },
  run: RunOptions,
  use: (indexFile: string) => Promise<T>,
): Promise<T> {
  return withScratchIndex(startFrom, async (indexFile) => {
    // An entry with no file times always counts as changed, so git reads the work tree for it.
    const entry = Buffer.from(`100644 ${repository.emptyBlob} 0\t`);
    const input = Buffer.concat(files.flatMap((name) => [entry, name, Buffer.of(0)]));
    const config = { ...run.config, "core.ignoreStat": "false" };
    const options = { ...run, config, input, indexFile };
    await runGit(repository, ["update-index", "-z", "--index-info"], options);
    return use(indexFile);
  });
}
