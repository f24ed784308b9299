import { access, constants } from "node:fs/promises";
import { join } from "node:path";
import { ancestorFolders } from "../paths/repository-paths.js";
import { type GitProgram, runGit } from "./run-git.js";

/** A folder that can be listed and not entered shows only by git's try at its `.gitignore`. */
const FOLDER_WARNING =
  /^warning: (?:could not open directory '(.+)\/'|unable to access '(.+)\/\.gitignore'): /gm;

/**
 * Untracked files; untracked repositories, which git lists as folders and does not enter; and the
 * folders that it could not look into, each with the system's error code.
 */
export async function listUntracked(git: GitProgram, pathspecs: string[], signal?: AbortSignal) {
  const args = ["ls-files", "-z", "--others", "--exclude-standard", "--", ...pathspecs];
  let warnings = "";
  const onStderr = (text: string) => (warnings = text);
  const listing = await runGit(git, args, { locale: "C", onStderr, signal });
  // latin1 keeps every byte of a name that is not UTF-8.
  const names = listing.toString("latin1").split("\0").slice(0, -1);
  const bytes = (name: string) => Buffer.from(name, "latin1");
  return {
    files: names.filter((name) => !name.endsWith("/")).map(bytes),
    repositories: names
      .filter((name) => name.endsWith("/"))
      .map((name) => bytes(name.slice(0, -1)).toString()),
    unreadable: await unreadableFolders(git.cwd, warnings),
  };
}

async function unreadableFolders(root: string, warnings: string): Promise<Map<string, string>> {
  const folders = new Map<string, string>();
  for (const [, unopened, unentered = ""] of warnings.matchAll(FOLDER_WARNING)) {
    const named = unopened ?? unentered;
    // Git names the folders inside one that cannot be entered, and the outermost is the one to fix.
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
