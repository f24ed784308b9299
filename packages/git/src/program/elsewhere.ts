import type { Change, ChangedFile } from "../change.js";
import { ancestorFolders } from "../files/paths.js";
import { programsSwitchedOff } from "./configured-programs.js";
import { type DiffRun, diffStatuses } from "./diff.js";
import type { Repository } from "./repository.js";
import { listUntracked } from "./untracked.js";

/** The files that differ beside `files`. Only names are read, since a diff may be limited for its size. */
export async function changedElsewhere(
  repository: Repository,
  { comparison, signal }: Omit<DiffRun, "pathspecs">,
  files: readonly ChangedFile[],
): Promise<Change["elsewhere"]> {
  const isOnDisk = comparison.to === "worktree";
  const config = isOnDisk ? await programsSwitchedOff(repository, signal) : undefined;
  const [tracked, untracked] = await Promise.all([
    diffStatuses(repository, { comparison, pathspecs: [], config, signal }),
    isOnDisk ? listUntracked(repository, [], { signal }) : undefined,
  ]);
  const statuses = new Map(tracked.map(({ path, status }) => [path, status]));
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
