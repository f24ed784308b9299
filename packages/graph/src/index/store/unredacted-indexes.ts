import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Identity, SAMPLED_FILES, stampOf } from "../worktree/identity.js";
import { entriesOf } from "../worktree/list-folder.js";
import { idOf } from "../worktree/scan.js";
import { addOwner, contextFiles, contextPath, usingContexts } from "./context-files.js";
import { removeIfPossible } from "./index-file.js";
import { type Database, openDatabase } from "./sqlite.js";
import { allViews } from "./views.js";

/** The names of the first format, which held the words of secrets too. */
const UNREDACTED = /^[\da-f]{12}-\d+\.db(-wal|-shm)?$/;

/**
 * Deletes those indexes, of every repository. Contexts of that format record no owner, so it is
 * first copied from the index.
 */
export function retireUnredactedIndexes(home: string): void {
  for (const { name: repository } of entriesOf(join(home, "index"))) {
    const folder = join(home, "index", repository);
    const files = entriesOf(folder).flatMap(({ name }) =>
      UNREDACTED.test(name) ? join(folder, name) : [],
    );
    for (const file of files) if (file.endsWith(".db")) recordOwner(home, repository, file);
    files.forEach(removeIfPossible);
  }
}

function recordOwner(home: string, repository: string, indexFile: string): void {
  const path = contextPath(home, repository);
  if (!existsSync(path)) return;
  if (contextFiles(home).some((file) => file.path === path && file.owners.length > 0)) return;
  let index: Database | undefined;
  try {
    index = openDatabase(indexFile);
    const identity = identityIn(index, repository);
    if (identity) usingContexts(path, (database) => addOwner(database, identity));
  } catch {
    // With a damaged index, the contexts are still found by their repository's path.
  } finally {
    index?.close();
  }
}

function identityIn(index: Database, repository: string): Identity | undefined {
  const views = allViews(index);
  const view = views.find(({ kind }) => kind !== "worktree") ?? views[0];
  if (!view) return undefined;
  const gitFolder = join(view.worktree, ".git");
  const location = idOf(gitFolder) === repository ? gitFolder : view.worktree;
  const rows = index.all<{ path: string; hash: string }>(
    `SELECT path, hash FROM files JOIN blobs ON blobs.id = blob WHERE view = ? ORDER BY hash LIMIT ${SAMPLED_FILES}`,
    view.id,
  );
  const files = rows.map(({ path, hash }): [string, string] => [path, hash]);
  return { repository, location, stamp: stampOf(location), files };
}
