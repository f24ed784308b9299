import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@codelens/git";
import { type Database, isCorrupt, openShared } from "./sqlite.js";

/** Unlike the index, this cannot be rebuilt: a later version has to migrate it. */
const CONTEXTS_VERSION = 1;

const SCHEMA = `
CREATE TABLE contexts (
  name TEXT PRIMARY KEY, id TEXT NOT NULL, index_id TEXT NOT NULL, notes TEXT NOT NULL, pinned INTEGER NOT NULL,
  created_at INTEGER NOT NULL, last_accessed_at INTEGER NOT NULL, items TEXT NOT NULL)`;

export interface ContextItem {
  handle?: string;
  path?: string;
  symbol_id?: string;
  chunk_id?: string;
}

export interface NewContext {
  name: string;
  items: ContextItem[];
  notes?: string;
  /** Keeps the index that it was saved on from expiring. */
  pinned?: boolean;
}

interface Row {
  id: string;
  name: string;
  notes: string;
  pinned: number;
  created_at: number;
  last_accessed_at: number;
  items: string;
}

/** A repository's saved contexts, in a database of their own. */
export function contextStore(home: string, repository: string) {
  const file = join(home, "contexts", `${repository}.db`);

  function using<T>(work: (database: Database) => T): T {
    let database: Database | undefined;
    try {
      database = openShared(file, SCHEMA, CONTEXTS_VERSION);
      if (database.value<number>("PRAGMA user_version") !== CONTEXTS_VERSION) {
        throw new InputError(
          "usage",
          `A newer CodeLens saved the contexts in ${file}. Upgrade this one to use them.`,
        );
      }
      database.exec("PRAGMA synchronous = FULL");
      return work(database);
    } catch (error) {
      if (!isCorrupt(error)) throw error;
      throw new InputError(
        "usage",
        `The saved contexts in ${file} are damaged, and were left as they are. Restore that file, or move it away to start anew.`,
      );
    } finally {
      database?.close();
    }
  }

  return {
    save({ name, items, notes, pinned = false }: NewContext, indexId: string) {
      const [id, now] = [randomUUID(), Date.now()];
      // Notes are JSON, since the driver would cut plain text at a NUL.
      using((database) =>
        database.run(
          "INSERT OR REPLACE INTO contexts VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
          name,
          id,
          indexId,
          JSON.stringify(notes ?? null),
          Number(pinned),
          now,
          now,
          JSON.stringify(items),
        ),
      );
      return { id, name, pinned, itemCount: items.length };
    },

    load(name: string) {
      const touch = "UPDATE contexts SET last_accessed_at = ? WHERE name = ? RETURNING *";
      const [row] = existsSync(file)
        ? using((database) => database.all<Row>(touch, Date.now(), name))
        : [];
      if (!row) return { context: null, items: [] };
      const { id, created_at, last_accessed_at } = row;
      const notes: string | null = JSON.parse(row.notes);
      const context = {
        id,
        repo_id: repository,
        name,
        notes,
        pinned: row.pinned === 1,
        created_at,
        last_accessed_at,
      };
      return { context, items: JSON.parse(row.items) as ContextItem[] };
    },

    pinnedIndexes(): string[] {
      if (!existsSync(file)) return [];
      const rows = using((database) =>
        database.all<{ index_id: string }>("SELECT index_id FROM contexts WHERE pinned"),
      );
      return rows.map((row) => row.index_id);
    },
  };
}
