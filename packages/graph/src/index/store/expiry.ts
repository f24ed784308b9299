import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { deleteUnlisted } from "./blobs.js";
import { isLocked } from "./build-lock.js";
import { pinnedIndexes } from "./context-files.js";
import { type IndexFile, removeIfPossible } from "./index-file.js";
import { type Database, databaseFiles } from "./sqlite.js";
import { retireUnredactedIndexes } from "./unredacted-indexes.js";
import { allViews, deleteView, type ViewRow, writeNote } from "./views.js";

export const DAY_MS = 24 * 60 * 60 * 1000;

const LIFETIMES: Record<ViewRow["kind"], number> = {
  branch: 14 * DAY_MS,
  detached: 3 * DAY_MS,
  worktree: 2 * DAY_MS,
};

/** Deletes the views that have been unused for too long, and all that only they needed. It needs the build lock. */
export function expire(home: string, file: IndexFile, active: string) {
  const database = file.current();
  const before = sizeOf(file.folder);
  const kept = new Set([active, ...pinnedIndexes(home, basename(file.folder))]);
  const old = allViews(database).filter(
    ({ kind, usedAt }) => Date.now() - usedAt > LIFETIMES[kind],
  );
  const expired = old.filter(({ name }) => !kept.has(name));
  for (const { id } of expired) deleteView(database, id);
  compact(database);
  writeNote(database, "prunedAt", Date.now());

  retireUnredactedIndexes(home);
  // Index files that another version of CodeLens left.
  for (const name of readdirSync(file.folder).filter((each) => each.endsWith(".db"))) {
    const files = databaseFiles(join(file.folder, name));
    if (files[0] !== file.path && isUnused(files)) files.forEach(removeIfPossible);
  }
  const freed = Math.max(0, before - sizeOf(file.folder)) + expireRepositories(home, file.folder);
  return {
    deletedIndexes: expired.map(({ name }) => name),
    skipped: old.length - expired.length,
    bytesFreed: freed,
  };
}

export function compact(database: Database): void {
  deleteUnlisted(database);
  // It frees one page for each row that is read.
  database.all("PRAGMA incremental_vacuum");
  database.all("PRAGMA wal_checkpoint(TRUNCATE)");
}

/** Like `compact`, and it leaves no byte of what was deleted. */
export function erase(database: Database): void {
  deleteUnlisted(database);
  database.exec("VACUUM");
  database.all("PRAGMA wal_checkpoint(TRUNCATE)");
}

/** A repository that was deleted never runs its own expiry. */
function expireRepositories(home: string, own: string): number {
  let freed = 0;
  for (const entry of readdirSync(dirname(own), { withFileTypes: true })) {
    const folder = join(dirname(own), entry.name);
    if (folder === own || !entry.isDirectory() || !isUnused([folder, ...filesIn(folder)])) continue;
    if (isLocked(folder) || mayBePinned(home, entry.name)) continue;
    freed += sizeOf(folder);
    removeIfPossible(folder);
  }
  return freed;
}

function mayBePinned(home: string, repository: string): boolean {
  try {
    return pinnedIndexes(home, repository).length > 0;
  } catch {
    return true;
  }
}

const filesIn = (folder: string) =>
  existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });
const sizeOf = (folder: string) =>
  filesIn(folder).reduce((sum, path) => sum + (statOf(path)?.size ?? 0), 0);
const isUnused = (paths: string[]) =>
  paths.every((path) => Date.now() - (statOf(path)?.mtimeMs ?? 0) > LIFETIMES.branch);
