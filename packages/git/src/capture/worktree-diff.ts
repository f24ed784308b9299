import { access, constants, lstat } from "node:fs/promises";
import { join } from "node:path";
import type { ChangedFile } from "../change/change.js";
import { InputError } from "../change/input-error.js";
import { failedFile, withCounts } from "../patch/hunks.js";
import { withoutPrograms } from "../plumbing/config.js";
import type { Repository } from "../plumbing/open-repository.js";
import { runGit } from "../plumbing/run-git.js";
import { type DiffRun, diffFiles, diffStatuses } from "./diff.js";
import { withScratchIndex } from "./scratch-index.js";

/** Diffs against the files on disk, untracked ones included. */
export async function diffWorktree(repository: Repository, run: DiffRun): Promise<ChangedFile[]> {
  const config = withoutPrograms(await repository.config(run.signal));
  const untracked = await repository.untracked(run.pathspecs, run.signal);
  // Git would take the tracked files in such a folder for deleted.
  const unreadable = Array.from(untracked.unreadable, ([path, code]) =>
    failedFile(path, `the system refused to read this folder (${code})`),
  );
  const pathspecs = [...run.pathspecs, ...unreadable.map(excluding)];
  const files = await diffWithUntracked(repository, { ...run, config, pathspecs }, untracked.files);
  const nested = untracked.repositories.map(
    (path): ChangedFile => ({ path, status: "added", kind: "submodule", ...withCounts([]) }),
  );
  return [...files, ...nested, ...unreadable];
}

const excluding = ({ path }: ChangedFile) => `:(exclude,literal)${path}`;

/** In a scratch index, git diffs them like any others, and sees a move without `git mv` as a rename. */
async function diffWithUntracked(repository: Repository, run: DiffRun, files: Buffer[]) {
  if (files.length === 0) return diffReadable(repository, run, []);
  // An entry with no file times always counts as changed, so git reads the work tree for it.
  const entry = Buffer.from(`100644 ${repository.emptyBlob} 0\t`);
  const input = Buffer.concat(files.flatMap((name) => [entry, name, Buffer.of(0)]));
  const options = { ...run, input, config: { ...run.config, "core.ignoreStat": "false" } };
  const diffScratch = (from: string, startFrom?: string) =>
    withScratchIndex(startFrom, async (indexFile) => {
      await runGit(repository, ["update-index", "-z", "--index-info"], { ...options, indexFile });
      const comparison = { ...run.comparison, from };
      return diffReadable(repository, { ...run, comparison, indexFile }, files);
    });
  if (run.comparison.from !== "index")
    return diffScratch(run.comparison.from, repository.indexFile);
  // Here the index is the old side, which untracked files must stay out of.
  const both = [diffReadable(repository, run, []), diffScratch(repository.emptyTree)];
  return (await Promise.all(both)).flat();
}

/** One file that cannot be opened makes git give up on all, so leave such files out and try again. */
async function diffReadable(repository: Repository, run: DiffRun, untracked: Buffer[]) {
  try {
    return await diffReportingDenied(repository, run);
  } catch (error) {
    if (!(error instanceof InputError && error.code === "git-failed")) throw error;
    const added = new Set(untracked.map(String));
    const failed: ChangedFile[] = [];
    for (const path of (await diffStatuses(repository, run)).keys()) {
      const failure = await whyUnreadable(join(repository.cwd, path));
      const status = added.has(path) ? "added" : "modified";
      if (failure) failed.push(failedFile(path, failure, status));
    }
    if (failed.length === 0) throw error;
    const pathspecs = [...run.pathspecs, ...failed.map(excluding)];
    return [...(await diffReportingDenied(repository, { ...run, pathspecs })), ...failed];
  }
}

/** Git shows a tracked file in an ignored, unreadable folder as deleted, or only warns of it. */
async function diffReportingDenied(repository: Repository, run: DiffRun): Promise<ChangedFile[]> {
  let warnings = "";
  const onStderr = (text: string) => (warnings = text);
  const files = await diffFiles(repository, { ...run, locale: "C", onStderr });
  const suspects = [
    ...files.filter(({ status }) => status === "deleted").map(({ path }) => path),
    ...(warnings.match(/^.+(?=: Permission denied$)/gm) ?? []),
  ];
  const denied = new Map<string, ChangedFile>();
  for (const path of suspects) {
    const code = await lstat(join(repository.cwd, path)).catch((error) => error.code);
    if (code !== "EACCES") continue;
    denied.set(path, failedFile(path, `the system refused to read it (${code})`));
  }
  return [...files.filter(({ path }) => !denied.has(path)), ...denied.values()];
}

async function whyUnreadable(location: string): Promise<string | undefined> {
  try {
    const stats = await lstat(location);
    if (stats.isSymbolicLink() || stats.isDirectory()) return undefined;
    if (!stats.isFile()) return "it is not a regular file";
    await access(location, constants.R_OK);
    return undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? undefined : `the system refused to read it (${code})`;
  }
}
