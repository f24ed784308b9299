import { listPaths } from "../files/paths.js";
import { InputError } from "../input-error.js";
import type { Repository } from "./repository.js";
import { runGit } from "./run-git.js";

/** Whoever cloned a repository in part would not want a review to download all of it. */
const MAX_FETCHED_FILES = 10_000;

/** The blob id of each file in a commit or the index. It reads no blob. */
export async function listBlobs(repository: Repository, tree: string, signal?: AbortSignal) {
  const args = tree === "index" ? ["ls-files", "--stage"] : ["ls-tree", "-r", "--full-tree", tree];
  const [command = "", ...rest] = args;
  const listing = (await runGit(repository, [command, "-z", ...rest], { signal })).toString();
  const blobs = new Map<string, string>();
  for (const row of listing.split("\0")) {
    const [, id, path] = /^1[02]\d+ (?:blob )?(\w+)[ 0]*\t(.+)$/s.exec(row) ?? [];
    if (id && path) blobs.set(path, id);
  }
  return blobs;
}

export function notFetched(paths: string[], reason = "git could not fetch them"): InputError {
  return new InputError(
    "git-failed",
    `This partial clone lacks the contents of ${listPaths(paths)}, and ${reason}. Run git fetch --refetch --no-filter, or review in a full clone.`,
  );
}

/** Gets the files that a search will read in one request. `git grep` would make one for each. */
export async function fetchForSearch(
  repository: Repository,
  tree: string | "index",
  extensions: readonly string[],
  signal?: AbortSignal,
): Promise<void> {
  // What the index has beyond HEAD was made here.
  const commit = tree === "index" ? "HEAD" : tree;
  const args = ["rev-list", "--objects", "--no-walk", "--missing=print", "--ignore-missing"];
  const objects = await runGit(repository, [...args, commit, "--"], { signal });
  const absent = new Set(objects.toString().match(/(?<=^\?)\w+$/gm));
  if (absent.size === 0) return;
  const isWanted = (path: string) =>
    extensions.length === 0 || extensions.some((each) => path.endsWith(`.${each}`));
  const lacking = [...(await listBlobs(repository, tree, signal))]
    .filter(([path, id]) => absent.has(id) && isWanted(path))
    .map(([path]) => path);
  if (lacking.length === 0) return;
  if (lacking.length > MAX_FETCHED_FILES)
    throw notFetched(lacking, "they are too many to download for a search");
  // A diff fetches all that it needs at once, by the clone's own rules for doing so.
  const { emptyTree } = repository;
  const sides = tree === "index" ? ["--cached", emptyTree] : ["-r", emptyTree, tree];
  const diff = [tree === "index" ? "diff-index" : "diff-tree", "--shortstat", ...sides];
  const globs = extensions.map((each) => `*.${each}`);
  await runGit(repository, [...diff, "--", ...globs], { signal }).catch((error) => {
    throw error instanceof InputError ? notFetched(lacking) : error;
  });
}
