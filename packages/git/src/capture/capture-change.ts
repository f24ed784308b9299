import type { Cache, Change, Selector, Side } from "../change/change.js";
import { InputError } from "../change/input-error.js";
import { addAttributes } from "../files/attributes.js";
import { checkPathsExist, describeScope, toRepositoryPath } from "../paths/scope.js";
import { resolveFolder } from "../plumbing/find-root.js";
import { openRepository } from "../plumbing/open-repository.js";
import { captureWithGit } from "./with-git.js";

export interface CaptureOptions extends Selector {
  /** Files or folders to keep, relative to the folder given. They are names, not patterns. */
  paths?: readonly string[];
  /** Whose `.gitattributes` count. Default: `"new"`, with which a change can mark its own files. */
  attributesFrom?: Side;
  /** Compares with `base` itself, and not with the commit where HEAD left it. */
  exactBase?: boolean;
  /** With `staged`, during a merge: leaves out the files that are as the merged branch has them. */
  skipMerged?: boolean;
  /** Keeps the results of `tree.search` between runs. It holds no file content and no word. */
  cache?: Cache;
  /** The git program. Default: `git` on the PATH. */
  git?: string;
  signal?: AbortSignal;
}

/** Captures a change from the repository that holds `folder`. It writes nothing there. */
export async function captureChange(folder: string, options: CaptureOptions = {}): Promise<Change> {
  const { base, commit, staged, unstaged, paths = [], git = "git", signal } = options;
  if ([base !== undefined, commit !== undefined, staged, unstaged].filter(Boolean).length > 1) {
    throw new InputError("usage", "Choose only one of base, staged, unstaged and commit.");
  }
  const cwd = resolveFolder(folder);
  const repository = await openRepository(git, cwd, signal);
  const { exactBase, skipMerged } = options;
  const selector = { base, commit, staged, unstaged, exactBase, skipMerged };
  const request = { selector, cwd, paths, cache: options.cache, signal };
  const change = repository
    ? await captureWithGit(repository, request)
    : await (await import("../gitless/capture.js")).captureWithoutGit(request);
  await checkPathsExist(change, cwd, paths, signal);
  const prefixes = paths.map((typed) => toRepositoryPath(change.root ?? cwd, cwd, typed));
  change.description += describeScope(change, prefixes);
  const config = await repository?.config(signal);
  await addAttributes(change, options.attributesFrom ?? "new", signal, config);
  return change;
}
