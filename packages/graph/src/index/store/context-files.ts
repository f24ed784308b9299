import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@codelens/git";
import type { Identity } from "../worktree/identity.js";
import { type Database, isCorrupt, openShared } from "./sqlite.js";

/** Unlike the index, this cannot be rebuilt: a later version has to migrate it. */
const CONTEXTS_VERSION = 1;

const SCHEMA = `
CREATE TABLE contexts (
  name TEXT PRIMARY KEY, id TEXT NOT NULL, index_id TEXT NOT NULL, notes TEXT NOT NULL, pinned INTEGER NOT NULL,
  created_at INTEGER NOT NULL, last_accessed_at INTEGER NOT NULL, items TEXT NOT NULL)`;
/** A file may lack this table. It then belongs to the repository whose id starts its name. */
const OWNERS =
  "CREATE TABLE IF NOT EXISTS owners (repository TEXT PRIMARY KEY, identity TEXT NOT NULL)";

/** A database of saved contexts. */
export interface ContextFile {
  path: string;
  owners: Identity[];
}

export const contextPath = (home: string, name: string) => join(home, "contexts", `${name}.db`);

export function usingContexts<T>(path: string, work: (database: Database) => T): T {
  let database: Database | undefined;
  try {
    database = openShared(path, SCHEMA, CONTEXTS_VERSION);
    if (database.value<number>("PRAGMA user_version") !== CONTEXTS_VERSION) {
      throw InputError.usage(
        `A newer CodeLens saved the contexts in ${path}. Upgrade this one to use them.`,
      );
    }
    database.exec("PRAGMA synchronous = FULL");
    return work(database);
  } catch (error) {
    if (!isCorrupt(error)) throw error;
    throw InputError.usage(
      `The saved contexts in ${path} are damaged, and were left as they are. Restore that file, or move it away to start anew.`,
    );
  } finally {
    database?.close();
  }
}

/** Errors are ignored here: they are reported when the repository that owns the file opens it. */
export function contextFiles(home: string): ContextFile[] {
  const folder = join(home, "contexts");
  const names = existsSync(folder)
    ? readdirSync(folder).filter((name) => name.endsWith(".db"))
    : [];
  return names.sort().map((name) => {
    const path = join(folder, name);
    try {
      return { path, owners: usingContexts(path, ownersIn) };
    } catch {
      return { path, owners: [] };
    }
  });
}

function ownersIn(database: Database): Identity[] {
  if (!database.value("SELECT 1 FROM sqlite_master WHERE name = 'owners'")) return [];
  const rows = database.all<{ identity: string }>("SELECT identity FROM owners");
  return rows.map(({ identity }) => JSON.parse(identity));
}

export function addOwner(database: Database, identity: Identity): void {
  database.exec(OWNERS);
  database.run`INSERT OR REPLACE INTO owners
    VALUES (${identity.repository}, ${JSON.stringify(identity)})`;
}

export const isNamedFor = (home: string, { path, owners }: ContextFile, repository: string) =>
  owners.length === 0 && path.startsWith(join(home, "contexts", repository));

/** The views that a repository's pinned contexts keep from expiring. */
export function pinnedIndexes(home: string, repository: string): string[] {
  return contextFiles(home)
    .filter(
      (file) =>
        isNamedFor(home, file, repository) ||
        file.owners.some((owner) => owner.repository === repository),
    )
    .flatMap(({ path }) =>
      usingContexts(path, (database) =>
        database.all<{ index_id: string }>("SELECT index_id FROM contexts WHERE pinned"),
      ),
    )
    .map((row) => row.index_id);
}
