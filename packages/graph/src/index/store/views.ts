import type { SkipReason } from "../worktree/read-file.js";
import type { ViewIdentity } from "../worktree/scan.js";
import { type Blob, storedJson } from "./blobs.js";
import type { Database } from "./sqlite.js";

export interface ViewRow extends ViewIdentity {
  id: number;
  /** Rises whenever a file's content does. */
  revision: number;
  indexedAt: number;
  usedAt: number;
}

export interface FileRow {
  /** The file's times, size and inode when it was read. Null where they could hide a later edit. */
  stamp: string | null;
  blob?: Blob;
  links: number | null;
  skipped: SkipReason | null;
}

export const findView = (database: Database, name: string): ViewRow | undefined =>
  database.all<ViewRow>("SELECT * FROM views WHERE name = ?", name)[0];

/** The last used comes first. */
export const allViews = (database: Database) =>
  database.all<ViewRow>("SELECT * FROM views ORDER BY usedAt DESC, id DESC");

export function filesOf(database: Database, view: number): Map<string, FileRow> {
  type Id = number | null;
  type Row = [string, FileRow["stamp"], Id, FileRow["skipped"], Id, string, Blob["issue"]];
  // As one JSON text, since the driver takes far longer over many rows.
  const rows = storedJson<Row[]>(
    database,
    `SELECT json_group_array(json_array(path, stamp, links, skipped, blob, surface, issue))
     FROM files LEFT JOIN blobs ON blobs.id = blob WHERE view = ?`,
    view,
  );
  return new Map(
    rows.map(([path, stamp, links, skipped, id, surface, issue]) => [
      path,
      { stamp, links, skipped, blob: id === null ? undefined : { id, surface, issue } },
    ]),
  );
}

export interface ViewUpdate {
  /** The view whose files a new one starts from. */
  seed?: number;
  /** `undefined` removes a file. */
  files: Map<string, FileRow | undefined>;
  changesContent: boolean;
}

/** In one transaction, so that no reader and no crash ever meets half of an update. */
export function saveView(
  database: Database,
  identity: ViewIdentity,
  { seed, files, changesContent }: ViewUpdate,
): ViewRow {
  const { name, worktree, branch, kind } = identity;
  return database.write(() => {
    const now = Date.now();
    let id = findView(database, name)?.id;
    if (id === undefined) {
      id = database.run`INSERT INTO views
        VALUES (NULL, ${name}, ${worktree}, ${branch}, ${kind}, 0, ${now}, ${now})`;
      database.run`INSERT INTO files SELECT ${id}, path, stamp, blob, links, skipped
        FROM files WHERE view = ${seed ?? null}`;
    } else if (changesContent) {
      database.run`UPDATE views SET revision = revision + 1, indexedAt = ${now}, usedAt = ${now}
        WHERE id = ${id}`;
    }
    for (const [path, row] of files) {
      if (row)
        database.run`INSERT OR REPLACE INTO files
          VALUES (${id}, ${path}, ${row.stamp}, ${row.blob?.id ?? null}, ${row.links}, ${row.skipped})`;
      else database.run`DELETE FROM files WHERE view = ${id} AND path = ${path}`;
    }
    return findView(database, name) as ViewRow;
  });
}

export function markUsed(database: Database, id: number): void {
  database.run`UPDATE views SET usedAt = ${Date.now()} WHERE id = ${id}`;
}

export function deleteView(database: Database, id: number): void {
  database.write(() => {
    database.run`DELETE FROM files WHERE view = ${id}`;
    database.run`DELETE FROM views WHERE id = ${id}`;
  });
}

export function countsOf(database: Database, view: number) {
  const [counts] = database.all<Record<"files" | "symbols" | "chunks" | "edges", number>>(
    `SELECT count(blob) AS files, total(symbols) AS symbols, total(chunks) AS chunks, total(edges) AS edges
     FROM files LEFT JOIN blobs ON blobs.id = blob LEFT JOIN links ON links.id = files.links WHERE view = ?`,
    view,
  );
  return counts ?? { files: 0, symbols: 0, chunks: 0, edges: 0 };
}

const MAX_EXAMPLES = 10;

/** How many files were skipped, and how many were read only in part, by reason. */
export function skipCountsOf(database: Database, view: number) {
  const by = (column: string) =>
    storedJson<Record<string, number>>(
      database,
      `SELECT json_group_object(reason, files) FROM (
         SELECT ${column} AS reason, count(*) AS files FROM files LEFT JOIN blobs ON blobs.id = blob
         WHERE view = ? AND reason IS NOT NULL GROUP BY reason)`,
      view,
    );
  const examples = database.all<{ path: string; reason: string }>(
    `SELECT path, coalesce(skipped, issue) AS reason FROM files LEFT JOIN blobs ON blobs.id = blob
     WHERE view = ? AND reason NOT IN ('binary') ORDER BY path LIMIT ${MAX_EXAMPLES}`,
    view,
  );
  return { skippedFiles: by("skipped"), partlyParsedFiles: by("issue"), examples };
}

export const readNote = (database: Database, key: string) =>
  database.value<number>("SELECT value FROM notes WHERE key = ?", key);

export function writeNote(database: Database, key: string, value: number): void {
  database.run`INSERT OR REPLACE INTO notes VALUES (${key}, ${value})`;
}
