import { hash } from "node:crypto";
import { readdir } from "node:fs/promises";
import { resolve } from "node:path";
import { InputError } from "../change/input-error.js";
import { type GitConfig, readConfig } from "./config.js";
import { findRepositoryRoot, notARepository, resolveFolder } from "./find-root.js";
import { type Listing, readListing } from "./listing.js";
import { memoize } from "./memoize.js";
import { type ObjectReader, objectReader } from "./objects.js";
import { askGit, copyEnvironment, type GitProgram } from "./run-git.js";
import { listUntracked } from "./untracked.js";

/** What is asked of it is remembered, so open it again to see later changes. */
export interface Repository extends GitProgram {
  /** Absent in a bare repository. Otherwise it is also `cwd`. */
  root?: string;
  shallow: boolean;
  /** Whether it was cloned with a filter, and so may lack the contents of some files. */
  isPartial: boolean;
  indexFile: string;
  /** Exists only during a merge, and lists the commits that are being merged. */
  mergeHeadFile: string;
  emptyTree: string;
  emptyBlob: string;
  readObjects: ObjectReader;
  config(signal?: AbortSignal): Promise<GitConfig>;
  listing(tree: string | "index", signal?: AbortSignal): Promise<Listing>;
  untracked(pathspecs: string[], signal?: AbortSignal): ReturnType<typeof listUntracked>;
}

/** Asks git about the repository around `cwd`. Gives `undefined` where git is not installed. */
export async function openRepository(
  command: string,
  cwd: string,
  signal?: AbortSignal,
): Promise<Repository | undefined> {
  const questions = ["--is-inside-work-tree", "--is-shallow-repository", "--show-object-format"];
  const places = ["index", "MERGE_HEAD", "objects/pack"].flatMap((name) => ["--git-path", name]);
  const args = ["rev-parse", ...questions, ...places, "--show-cdup"];
  const env = copyEnvironment();
  let answers: string[];
  try {
    answers = (await askGit({ command, cwd, env }, args, { signal })).split("\n");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    // With a .git in sight, git's own words say what is wrong with it.
    if (error instanceof InputError && !findRepositoryRoot(cwd)) throw notARepository(cwd);
    throw error;
  }
  const [inWorkTree, shallow, format, index = "", mergeHead = "", packs = "", up = ""] = answers;
  const root = inWorkTree === "true" ? resolve(cwd, up) : undefined;
  const packFiles = await readdir(resolve(cwd, packs)).catch(() => []);
  const emptyObject = (type: string) =>
    hash(format === "sha256" ? "sha256" : "sha1", `${type} 0\0`);
  const git = { command, env, cwd: root ?? cwd, indexFile: resolve(cwd, index) };
  const config = memoize((_: null, own) => readConfig(git, own));
  return {
    ...git,
    root,
    shallow: shallow === "true",
    isPartial: packFiles.some((name) => name.endsWith(".promisor")),
    mergeHeadFile: resolve(cwd, mergeHead),
    emptyTree: emptyObject("tree"),
    emptyBlob: emptyObject("blob"),
    readObjects: objectReader(git),
    config: (own) => config(null, own),
    listing: memoize((tree: string, own) => readListing(git, tree, own)),
    untracked: memoize((pathspecs: string[], own) => listUntracked(git, pathspecs, own)),
  };
}

export async function requireRepository(folder: string, purpose: string, signal?: AbortSignal) {
  const cwd = resolveFolder(folder);
  const repository = await openRepository("git", cwd, signal).catch((error: InputError) => {
    // The usual advice, to review a patch, is of no use here.
    if (error.code !== "not-a-repository") throw error;
    throw InputError.usage(
      `${cwd} is not a git repository, and ${purpose} needs one. Run this inside one.`,
    );
  });
  if (repository) return repository;
  throw InputError.usage(
    `git is not installed, and ${purpose} needs it. Install git 2.31 or later.`,
  );
}
