import { hash } from "node:crypto";
import { existsSync, realpathSync, type Stats } from "node:fs";
import { join, sep } from "node:path";
import { worktreeGuard } from "@codelens/git/files";
import { vendoredAmong } from "@codelens/git/paths";
import { listWorktree } from "@codelens/git/repository";
import { isLeftOut } from "../../facts/file-kinds.js";
import { folderOf, foldersAbove } from "../../resolve/paths.js";
import { entriesOf, isOutputFolder, listFolder, MAX_FILES, tooManyFiles } from "./list-folder.js";
import { StatCache } from "./stat-cache.js";

/** Which branch of which work tree a view is of. */
export interface ViewIdentity {
  /** The `indexId` of the tools. */
  name: string;
  worktree: string;
  branch: string | null;
  kind: "branch" | "detached" | "worktree";
}

export interface Place {
  root: string;
  isRepository: boolean;
  /** Files not to index or show, beside the private and the encrypted. */
  exclude(path: string): boolean;
  redact(text: string, path: string): string;
}

/** The work tree at one moment. */
export interface Scan {
  /** The same for all the work trees of a repository. */
  repository: string;
  /** The folder that `repository` is the hash of. */
  location: string;
  worktreeId: string;
  view: ViewIdentity;
  head?: string;
  inGitRepo: boolean;
  files: Map<string, { stamp: string | null; size: number }>;
  /** The private and the encrypted files. */
  withheld: Set<string>;
  /** How many listed paths are not among `files`: build output, media, symlinks, submodules and so on. */
  leftOut: number;
  statCache: StatCache;
}

const MAX_EMPTY_FOLDERS = 2000;

export const idOf = (...parts: string[]) => hash("sha256", parts.join("\0")).slice(0, 16);

const stampOf = ({ ctimeMs, mtimeMs, size, ino }: Stats) => `${ctimeMs} ${mtimeMs} ${size} ${ino}`;

export async function scanWorktree({ root, isRepository, exclude }: Place): Promise<Scan> {
  const statCache = new StatCache();
  const git = isRepository ? await listWorktree(root) : undefined;
  const outputs = git?.untrackedFolders.filter((folder) => isOutputFolder(root, folder)) ?? [];
  const untracked = git?.untrackedFolders.filter((folder) => !outputs.includes(folder)) ?? [];
  const listing = git
    ? { paths: git.paths, folders: withSubfolders(root, untracked) }
    : listFolder(root);
  const isVendored = vendoredAmong(listing.paths);
  const isForeign = (path: string) =>
    isLeftOut(path) || isVendored(path) || outputs.some((folder) => path.startsWith(`${folder}/`));
  const paths = listing.paths.filter((path) => !isForeign(path));
  if (paths.length > MAX_FILES) throw tooManyFiles(root);

  // A file that comes or goes changes its folder, so folders with only left-out files count too.
  const parents = new Set([...listing.paths.map(folderOf), ...listing.folders]);
  const folders = new Set(["", ...[...parents].flatMap((folder) => foldersAbove(`${folder}/`))]);
  const real = new Set([""]);
  for (const folder of [...folders].filter((each) => !isForeign(`${each}/`)).sort()) {
    // What lies behind a symlink may be outside the root.
    if (statCache.add(join(root, folder))?.isDirectory() && real.has(folderOf(folder)))
      real.add(folder);
  }
  // Git obeys a `.gitattributes` that it ignores, and so does not list.
  const onSource = (location: string) => void statCache.add(location);
  const withheld = new Set(paths.filter(await worktreeGuard(root, paths, { onSource })));
  const files: Scan["files"] = new Map();
  for (const path of paths) {
    const stats =
      real.has(folderOf(path)) && !withheld.has(path) && !exclude(path)
        ? statCache.add(root + sep + path)
        : undefined;
    if (stats?.isFile())
      files.set(path, {
        stamp: statCache.isSettled(stats) ? stampOf(stats) : null,
        size: stats.size,
      });
  }
  if (git) {
    for (const name of ["HEAD", "index", "reftable/tables.list"])
      statCache.add(join(git.gitFolder, name));
    for (const name of ["config", "info/exclude", "info/attributes"])
      statCache.add(join(git.commonFolder, name));
    const own = [
      git.gitFolder,
      join(git.gitFolder, "reftable"),
      git.commonFolder,
      join(git.commonFolder, "info"),
    ];
    statCache.folders.push(...new Set(own.filter((folder) => existsSync(folder))));
  }

  const branch = git?.branch ?? null;
  const isLinked = git && git.gitFolder !== git.commonFolder;
  const kind = isLinked ? "worktree" : git && !branch ? "detached" : "branch";
  const location = git ? realpathSync.native(git.commonFolder) : root;
  return {
    repository: idOf(location),
    location,
    worktreeId: idOf(root),
    view: { name: idOf(root, branch ?? ""), worktree: root, branch, kind },
    head: git?.head,
    inGitRepo: Boolean(git),
    files,
    withheld,
    leftOut: listing.paths.length - files.size,
    statCache,
  };
}

/** Git lists no empty folder, and a file may appear in one. */
function withSubfolders(root: string, top: string[]): string[] {
  const folders = [...top];
  for (const folder of folders) {
    if (folders.length > MAX_EMPTY_FOLDERS || isLeftOut(`${folder}/`)) continue;
    for (const entry of entriesOf(join(root, folder)))
      if (entry.isDirectory()) folders.push(`${folder}/${entry.name}`);
  }
  return folders;
}
