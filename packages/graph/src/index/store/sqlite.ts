import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import type Libsql from "libsql";

/** The driver ends the process on a boolean, so none can be passed. */
type Parameter = string | number | null;

export interface Database {
  exec(sql: string): void;
  /** A template tag, whose values become parameters. Gives the id of the row that it inserted. */
  run(sql: TemplateStringsArray, ...parameters: Parameter[]): number;
  all<Row>(sql: string, ...parameters: Parameter[]): Row[];
  /** The first column of the first row. */
  value<T>(sql: string, ...parameters: Parameter[]): T | undefined;
  /** Runs `work` in one transaction, or as part of the one that is open. */
  read<T>(work: () => T): T;
  write<T>(work: () => T): T;
  close(): void;
}

const BUSY_TIMEOUT_MS = 15_000;

const codeOf = (error: unknown) => String((error as { code?: unknown } | undefined)?.code ?? "");

export const isBusy = (error: unknown) => /^SQLITE_(BUSY|LOCKED)/.test(codeOf(error));
export const isCorrupt = (error: unknown) =>
  /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(codeOf(error));

export const databaseFiles = (path: string) => [path, `${path}-wal`, `${path}-shm`];

/** The only place that knows the driver. */
export function openDatabase(file: string, { waits = true } = {}): Database {
  const Driver: typeof Libsql = createRequire(import.meta.url)("libsql");
  if (file !== ":memory:") mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const connection = new Driver(file);
  connection.exec(`PRAGMA busy_timeout = ${waits ? BUSY_TIMEOUT_MS : 0}`);
  const statements = new Map<string, Libsql.Statement>();
  let isInTransaction = false;

  function prepared(sql: string): Libsql.Statement {
    // The driver would go on writing through its statements.
    if (!connection.open) throw new Error("The database is closed.");
    const statement = statements.get(sql) ?? connection.prepare(sql);
    statements.set(sql, statement);
    return statement;
  }

  const all = <Row>(sql: string, ...parameters: Parameter[]) =>
    prepared(sql).all(parameters) as Row[];

  function transaction<T>(mode: string, work: () => T): T {
    if (isInTransaction) return work();
    connection.exec(`BEGIN ${mode}`);
    isInTransaction = true;
    try {
      const result = work();
      connection.exec("COMMIT");
      return result;
    } finally {
      isInTransaction = false;
      if (connection.inTransaction) connection.exec("ROLLBACK");
    }
  }

  return {
    exec: (sql) => void connection.exec(sql),
    run: (sql, ...parameters) => Number(prepared(sql.join("?")).run(parameters).lastInsertRowid),
    all,
    value: <T>(sql: string, ...parameters: Parameter[]) =>
      Object.values(all<object>(sql, ...parameters)[0] ?? {})[0] as T | undefined,
    read: (work) => transaction("DEFERRED", work),
    write: (work) => transaction("IMMEDIATE", work),
    close() {
      statements.clear();
      if (connection.open) connection.close();
    },
  };
}

/** Opens a database that several processes share. `schema` runs once, when it is new. */
export function openShared(file: string, schema: string, version: number): Database {
  const database = openDatabase(file);
  try {
    const isNew = () => database.value("PRAGMA user_version") === 0;
    if (isNew()) {
      database.exec("PRAGMA auto_vacuum = INCREMENTAL");
      switchToWal(database);
      database.write(() => isNew() && database.exec(`${schema}; PRAGMA user_version = ${version}`));
    }
    database.exec("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 1048576");
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** When two processes switch at once, SQLite fails one of them without waiting. */
function switchToWal(database: Database): void {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      database.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}
