import { statSync } from "node:fs";
import { type GitProgram, runGit } from "./run-git.js";

/** The files of a commit or of the index. Only the index has flags and conflicts. */
export interface Listing {
  /** A file in conflict has no id. */
  entries: Map<string, { mode: string; id?: string }>;
  submodules: string[];
  /** Outside a sparse checkout's cone, or flagged by hand. */
  skipWorktree: Set<string>;
  assumeUnchanged: Set<string>;
  /** False once the index has been written again. */
  isCurrent(): boolean;
}

/** A row of `ls-tree`, or of `ls-files -v --stage`. */
const ROW = /(?:(\w) )?(\d{6}) (?:[a-z]+ )?(\w{40,})(?: (\d))?\t([^\0]+)\0/g;

/** Reads no blob. */
export async function readListing(
  git: GitProgram & { indexFile?: string },
  tree: string | "index",
  signal?: AbortSignal,
): Promise<Listing> {
  const isIndex = tree === "index";
  const stamp = () => (isIndex && git.indexFile ? stampOf(git.indexFile) : "");
  const before = stamp();
  const listing: Listing = {
    entries: new Map(),
    submodules: [],
    skipWorktree: new Set(),
    assumeUnchanged: new Set(),
    isCurrent: () => stamp() === before,
  };
  const args = isIndex
    ? ["ls-files", "-z", "-v", "--stage"]
    : ["ls-tree", "-z", "-r", "--full-tree", tree];
  const rows = (await runGit(git, args, { signal })).toString();
  for (const row of rows.matchAll(ROW)) {
    const { 1: tag = "H", 2: mode = "", 3: id, 4: stage = "0", 5: path = "" } = row;
    listing.entries.set(path, { mode, id: stage === "0" ? id : undefined });
    if (stage !== "0") continue;
    if (mode === "160000") listing.submodules.push(path);
    else if (tag !== "H") {
      if (/s/i.test(tag)) listing.skipWorktree.add(path);
      if (/[a-z]/.test(tag)) listing.assumeUnchanged.add(path);
    }
  }
  return listing;
}

function stampOf(file: string): string {
  const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeNs} ${stats?.ctimeNs}`;
}

/** Whether git takes the index's version of a file for the work tree's. */
export const isTakenFromIndex = (index: Listing, path: string) =>
  index.skipWorktree.has(path) || index.assumeUnchanged.has(path);

/** `/Makefile` stands for the files of that name, which have no extension. */
const endingOf = (extension: string) =>
  extension[0] === "/" ? extension.slice(1) : `.${extension}`;

/** With no extensions, every path counts. */
export function extensionTest(extensions: readonly string[]): (path: string) => boolean {
  const endings = extensions.map((each) => endingOf(each).replace(/\W/g, "\\$&"));
  const pattern = new RegExp(`(?:${endings.join("|")})$`);
  return (path) => pattern.test(path);
}

export const globsOf = (extensions: readonly string[]) =>
  extensions.map((each) => `*${endingOf(each)}`);
