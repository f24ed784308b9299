import type { CaptureOptions, Change } from "../change/change.js";
import { InputError } from "../change/input-error.js";
import { addAttributes } from "../files/attributes.js";
import { checkPathsExist, describeScope, toRepositoryPath } from "../paths/scope.js";
import { resolveFolder } from "../plumbing/find-root.js";
import { openRepository } from "../plumbing/open-repository.js";
import { captureWithGit } from "./with-git.js";

/** Captures a change from the repository that holds `folder`. It writes nothing there. */
export async function captureChange(folder: string, options: CaptureOptions = {}): Promise<Change> {
  const { base, commit, staged, unstaged, paths = [], git = "git", signal } = options;
  if ([base !== undefined, commit !== undefined, staged, unstaged].filter(Boolean).length > 1) {
    throw InputError.usage("Choose only one of base, staged, unstaged and commit.");
  }
  const cwd = resolveFolder(folder);
  const repository = await openRepository(git, cwd, signal);
  const change = repository
    ? await captureWithGit(repository, cwd, options)
    : await (await import("../gitless/capture.js")).captureWithoutGit(cwd, options);
  await checkPathsExist(change, cwd, paths, signal);
  const prefixes = paths.map((typed) => toRepositoryPath(change.root ?? cwd, cwd, typed));
  change.description += describeScope(change, prefixes);
  const config = await repository?.config(signal);
  await addAttributes(change, options.attributesFrom ?? "new", signal, config);
  return change;
}
