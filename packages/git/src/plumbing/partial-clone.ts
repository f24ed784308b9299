import { InputError } from "../change/input-error.js";
import { listPaths } from "../paths/repository-paths.js";
import { extensionTest, globsOf } from "./listing.js";
import type { Repository } from "./open-repository.js";
import { runGit } from "./run-git.js";

/** Whoever cloned a repository in part would not want a review to download all of it. */
const MAX_FETCHED_FILES = 10_000;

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
  const lacking = [...(await repository.listing(tree, signal)).entries]
    .flatMap(([path, { id = "" }]) => (absent.has(id) ? path : []))
    .filter(extensionTest(extensions));
  if (lacking.length === 0) return;
  if (lacking.length > MAX_FETCHED_FILES)
    throw notFetched(lacking, "they are too many to download for a search");
  // A diff fetches all that it needs at once, by the clone's own rules for doing so.
  const { emptyTree } = repository;
  const sides = tree === "index" ? ["--cached", emptyTree] : ["-r", emptyTree, tree];
  const diff = [tree === "index" ? "diff-index" : "diff-tree", "--shortstat", ...sides];
  await runGit(repository, [...diff, "--", ...globsOf(extensions)], { signal }).catch((error) => {
    throw error instanceof InputError ? notFetched(lacking) : error;
  });
}
