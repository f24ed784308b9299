import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Database, databaseFiles, openShared } from "./sqlite.js";

declare const SOURCE_HASH: string;

export const INDEX_VERSION = 1;
/** The start of the names of index files that this code can read. */
const INDEX_PREFIX = `redacted-${SOURCE_HASH}-`;

// Ids are never reused, so a process can cache by id.
const SCHEMA = `
CREATE TABLE blobs (
  id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL, reader TEXT NOT NULL,
  surface TEXT NOT NULL, issue TEXT, symbols INTEGER NOT NULL, chunks INTEGER NOT NULL,
  UNIQUE (hash, reader));
CREATE TABLE facts (blob INTEGER PRIMARY KEY, spans TEXT NOT NULL, outline TEXT NOT NULL, uses TEXT NOT NULL);
CREATE TABLE names (name TEXT COLLATE NOCASE, blob INTEGER, PRIMARY KEY (name, blob)) WITHOUT ROWID;
CREATE VIRTUAL TABLE chunks USING fts5(names, body, content='', contentless_delete=1, tokenize='porter unicode61 remove_diacritics 2');
CREATE TABLE links (
  id INTEGER PRIMARY KEY AUTOINCREMENT, edges INTEGER NOT NULL,
  arcs TEXT NOT NULL, inputs TEXT NOT NULL, detail TEXT NOT NULL);
CREATE TABLE views (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, worktree TEXT NOT NULL,
  branch TEXT, kind TEXT NOT NULL, revision INTEGER NOT NULL, indexedAt INTEGER NOT NULL, usedAt INTEGER NOT NULL);
CREATE TABLE files (
  view INTEGER, path TEXT, stamp TEXT, blob INTEGER, links INTEGER, skipped TEXT,
  PRIMARY KEY (view, path)) WITHOUT ROWID;
CREATE TABLE notes (key TEXT PRIMARY KEY, value) WITHOUT ROWID`;

/**
 * A repository's index. A damaged one is left for a file with the next number, since deleting a
 * database that another process has open is unsafe on POSIX and impossible on Windows.
 */
export class IndexFile {
  private open?: { generation: number; database: Database };
  private generation = 0;

  constructor(readonly folder: string) {}

  /** The newest generation. Call it at the start of each piece of work. */
  current(): Database {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const generations = readdirSync(this.folder).flatMap((name) =>
      name.startsWith(INDEX_PREFIX) && name.endsWith(".db")
        ? Number.parseInt(name.slice(INDEX_PREFIX.length), 10) || []
        : [],
    );
    // With none on disk, someone has deleted the one that is open.
    this.generation =
      generations.length > 0 ? Math.max(...generations) : (this.open?.generation ?? 0) + 1;
    if (this.open?.generation !== this.generation) {
      this.close();
      this.open = {
        generation: this.generation,
        database: openShared(this.path, SCHEMA, INDEX_VERSION),
      };
    }
    return this.open.database;
  }

  get path(): string {
    return join(this.folder, `${INDEX_PREFIX}${this.generation}.db`);
  }

  /** Leaves the generation that was last opened. */
  abandon(): void {
    const damaged = this.path;
    this.close();
    this.generation++;
    writeFileSync(this.path, "", { flag: "a" });
    databaseFiles(damaged).forEach(removeIfPossible);
  }

  close(): void {
    this.open?.database.close();
    this.open = undefined;
  }
}

export function removeIfPossible(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // Windows keeps a file that is open. It expires later.
  }
}
