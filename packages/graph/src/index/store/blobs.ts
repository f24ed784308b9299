import type { Facts, Outline, Use } from "../../facts/facts.js";
import { MAX_CHUNKS } from "../../parse/chunks.js";
import type { IndexEntry, ParsedFile } from "../../parse/worker.js";
import type { Database } from "./sqlite.js";

/** The facts of one content, whichever paths and branches have it. */
export interface Blob {
  id: number;
  surface: string;
  issue: Facts["issue"] | null;
}

/** Something that the index names is not in it. */
export class MissingRow extends Error {}

export function storedJson<T>(
  database: Database,
  sql: string,
  ...parameters: (string | number)[]
): T {
  const text = database.value<string>(sql, ...parameters);
  try {
    return JSON.parse(text as string);
  } catch (cause) {
    throw new MissingRow("A row of the index is missing or unreadable.", { cause });
  }
}

export const hasBlobs = (database: Database) =>
  database.value("SELECT 1 FROM blobs LIMIT 1") !== undefined;

export function findBlob(database: Database, hash: string, reader: string): Blob | undefined {
  return database.all<Blob>(
    "SELECT id, surface, issue FROM blobs WHERE hash = ? AND reader = ?",
    hash,
    reader,
  )[0];
}

export function addBlob(
  database: Database,
  hash: string,
  reader: string,
  parsed: ParsedFile,
): Blob {
  const { surface, names, symbolCount, chunks } = parsed.index as IndexEntry;
  const issue = parsed.issue ?? null;
  const id = database.run`INSERT INTO blobs (hash, reader, surface, issue, symbols, chunks)
    VALUES (${hash}, ${reader}, ${surface}, ${issue}, ${symbolCount}, ${chunks.length})`;
  const spans = JSON.stringify(chunks.map(({ startLine, endLine }) => [startLine, endLine]));
  database.run`INSERT INTO facts VALUES (${id}, ${spans}, ${parsed.outline}, ${parsed.uses})`;
  if (names !== "[]")
    database.run`INSERT OR IGNORE INTO names SELECT value, ${id} FROM json_each(${names})`;
  for (const [index, chunk] of chunks.entries()) {
    database.run`INSERT INTO chunks (rowid, names, body)
      VALUES (CAST(${id * MAX_CHUNKS + index} AS INTEGER), ${chunk.names}, ${chunk.body})`;
  }
  return { id, surface, issue };
}

export const outlineOf = (database: Database, blob: number) =>
  storedJson<Outline>(database, "SELECT outline FROM facts WHERE blob = ?", blob);

export const usesOf = (database: Database, blob: number) =>
  storedJson<Use[]>(database, "SELECT uses FROM facts WHERE blob = ?", blob);

export const spansOf = (database: Database, blob: number) =>
  storedJson<[startLine: number, endLine: number][]>(
    database,
    "SELECT spans FROM facts WHERE blob = ?",
    blob,
  );

/** Letter case is ignored. */
export const blobsDefining = (database: Database, name: string) =>
  storedJson<number[]>(database, "SELECT json_group_array(blob) FROM names WHERE name = ?", name);

export interface ChunkMatch {
  blob: number;
  index: number;
  relevance: number;
}

/** How much more a term counts in the name of a definition than in other text. */
const NAME_WEIGHT = 3;

/** So that a term is never read as an operator. */
const quoted = (term: string) => `"${term.replaceAll('"', '""')}"`;

export const blobsWithTerm = (database: Database, term: string) =>
  storedJson<number[]>(
    database,
    `SELECT json_group_array(DISTINCT rowid / ${MAX_CHUNKS}) FROM chunks WHERE chunks MATCH ?`,
    quoted(term),
  );

/** The chunks of the blobs that `accepts`, with any of `terms`, best first by BM25. */
export function matchChunks(
  database: Database,
  terms: string[],
  limit: number,
  accepts: (blob: number) => boolean,
): ChunkMatch[] {
  if (terms.length === 0) return [];
  const match = terms.map(quoted).join(" OR ");
  // Other branches share the table, so more rows are taken until enough are this one's.
  for (let taken = 2 * limit; ; taken *= 8) {
    const rows = storedJson<[number, number][]>(
      database,
      `SELECT json_group_array(json_array(id, -score)) FROM (
         SELECT rowid AS id, bm25(chunks, ${NAME_WEIGHT}, 1) AS score FROM chunks WHERE chunks MATCH ? ORDER BY score LIMIT CAST(? AS INTEGER))`,
      match,
      taken,
    );
    const matches = rows
      .map(([id, relevance]) => ({
        blob: Math.floor(id / MAX_CHUNKS),
        index: id % MAX_CHUNKS,
        relevance,
      }))
      .filter(({ blob }) => accepts(blob));
    if (matches.length >= limit || rows.length < taken) return matches.slice(0, limit);
  }
}

/** Deletes what no view lists. It needs the build lock. */
export function deleteUnlisted(database: Database): void {
  const unlisted = "id NOT IN (SELECT blob FROM files WHERE blob IS NOT NULL)";
  database.write(() => {
    const blobs = database.all<{ id: number; chunks: number }>(
      `SELECT id, chunks FROM blobs WHERE ${unlisted}`,
    );
    for (const { id, chunks } of blobs) {
      for (let index = 0; index < chunks; index++) {
        database.run`DELETE FROM chunks WHERE rowid = CAST(${id * MAX_CHUNKS + index} AS INTEGER)`;
      }
    }
    database.exec(`
      DELETE FROM blobs WHERE ${unlisted};
      DELETE FROM facts WHERE blob NOT IN (SELECT id FROM blobs);
      DELETE FROM names WHERE blob NOT IN (SELECT id FROM blobs);
      DELETE FROM links WHERE id NOT IN (SELECT links FROM files WHERE links IS NOT NULL)`);
    if (blobs.length > 0) database.exec("INSERT INTO chunks (chunks) VALUES ('optimize')");
  });
}
