import { readFile } from "node:fs/promises";
import type { Change, ChangedFile } from "../change/change.js";
import { ancestorFolders } from "../paths/repository-paths.js";
import { withoutPrograms } from "../plumbing/config.js";
import type { Repository } from "../plumbing/open-repository.js";
import { type DiffRun, diffStatuses } from "./diff.js";

/** The files that differ beside `files`. Only names are read, since a diff may be limited for its size. */
export async function changedElsewhere(
  repository: Repository,
  { comparison, signal }: Omit<DiffRun, "pathspecs">,
  files: readonly ChangedFile[],
): Promise<Change["elsewhere"]> {
  const isOnDisk = comparison.to === "worktree";
  const config = isOnDisk ? withoutPrograms(await repository.config(signal)) : undefined;
  const [statuses, untracked] = await Promise.all([
    diffStatuses(repository, { comparison, pathspecs: [], config, signal }),
    isOnDisk ? repository.untracked([], signal) : undefined,
  ]);
  // A file that left the index may still be on disk.
  for (const path of untracked?.files.map(String) ?? [])
    statuses.set(path, statuses.has(path) ? "modified" : "added");
  // Git takes the files in a folder that it cannot read for deleted.
  for (const path of untracked?.unreadable.size ? statuses.keys() : []) {
    const isClosed = (folder: string) => untracked?.unreadable.has(folder.slice(0, -1));
    if (ancestorFolders(path).some(isClosed)) statuses.delete(path);
  }
  for (const { path, oldPath = path } of files) {
    statuses.delete(path);
    statuses.delete(oldPath);
  }
  return Array.from(statuses, ([path, status]) => ({ path, status }));
}

/** Of the staged `files`, those that differ from every commit that is being merged too. */
export async function withoutMerged(
  repository: Repository,
  run: DiffRun,
  files: ChangedFile[],
): Promise<ChangedFile[]> {
  const listed = await readFile(repository.mergeHeadFile, "utf8").catch(() => "");
  const differing = await Promise.all(
    (listed.match(/^[0-9a-f]{40,64}$/gm) ?? []).map((from) =>
      diffStatuses(repository, { ...run, comparison: { ...run.comparison, from } }),
    ),
  );
  return files.filter(({ path }) => differing.every((paths) => paths.has(path)));
}
