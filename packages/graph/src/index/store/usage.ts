import { join } from "node:path";
import { removeIfPossible } from "./index-file.js";
import { type Database, databaseFiles, isCorrupt, openShared } from "./sqlite.js";

const USAGE_VERSION = 1;

const SCHEMA = `
CREATE TABLE usage (
  repo_id TEXT, tool TEXT, calls INTEGER NOT NULL, bytes_served INTEGER NOT NULL, bytes_saved INTEGER NOT NULL,
  last_called_at INTEGER NOT NULL, PRIMARY KEY (repo_id, tool)) WITHOUT ROWID`;

type Sums = Record<"calls" | "bytes_served" | "bytes_saved", number>;

const SUMS =
  "total(calls) AS calls, total(bytes_served) AS bytes_served, total(bytes_saved) AS bytes_saved";
const MAX_REPOSITORIES = 100;

/** Counts of calls over all repositories. They never leave the machine. */
export function openUsage(home: string) {
  const file = join(home, "usage.db");
  let database: Database | undefined;

  function using<T>(work: (database: Database) => T, isRetry = false): T {
    try {
      database ??= openShared(file, SCHEMA, USAGE_VERSION);
      return work(database);
    } catch (error) {
      if (isRetry || !isCorrupt(error)) throw error;
      database?.close();
      database = undefined;
      databaseFiles(file).forEach(removeIfPossible);
      return using(work, true);
    }
  }

  return {
    record(repository: string, tool: string, served: number, saved: number): void {
      using((open) => {
        open.run`INSERT INTO usage VALUES (${repository}, ${tool}, 1, ${served}, ${saved}, ${Date.now()})
          ON CONFLICT DO UPDATE SET calls = calls + 1, last_called_at = excluded.last_called_at,
          bytes_served = bytes_served + excluded.bytes_served, bytes_saved = bytes_saved + excluded.bytes_saved`;
      });
    },

    report: () =>
      using((open) => {
        const perRepo = open.all<Sums & { repo_id: string }>(
          `SELECT repo_id, ${SUMS} FROM usage GROUP BY repo_id ORDER BY calls DESC, repo_id`,
        );
        return {
          perTool: open.all<Sums & { tool: string; last_called_at: number }>(
            `SELECT tool, ${SUMS}, max(last_called_at) AS last_called_at FROM usage GROUP BY tool ORDER BY calls DESC, tool`,
          ),
          perRepo: perRepo.slice(0, MAX_REPOSITORIES),
          totals: open.all<Sums>(`SELECT ${SUMS} FROM usage`)[0] as Sums,
          ...(perRepo.length > MAX_REPOSITORIES && { truncated: true }),
        };
      }),

    close(): void {
      database?.close();
      database = undefined;
    },
  };
}

export function readUsage(home: string) {
  const usage = openUsage(home);
  try {
    return usage.report();
  } finally {
    usage.close();
  }
}
