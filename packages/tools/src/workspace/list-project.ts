import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { listWorktree } from "@codelens/git/repository";

/** A folder with no git may be as wide as a home folder. */
const MAX_WALKED = 20_000;

/** The files of a project, by git where it can tell, and else the topmost ones on disk. */
export async function listProject(root: string, signal?: AbortSignal): Promise<string[]> {
  const listing = existsSync(join(root, ".git"))
    ? await listWorktree(root, signal).catch(() => undefined)
    : undefined;
  if (listing) return listing.paths;
  const [paths, folders] = [[] as string[], [""]];
  for (const folder of folders) {
    signal?.throwIfAborted();
    if (paths.length + folders.length > MAX_WALKED) break;
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(
      () => [],
    )) {
      if (!entry.isDirectory()) paths.push(folder + entry.name);
      else if (!/^(\.git|node_modules)$/.test(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return paths;
}
