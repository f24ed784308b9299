import { gitVersion } from "@codelens/git/repository";
import { LANGUAGES } from "../../languages/languages.js";
import { pool } from "../../parse/pool.js";
import type { Indexer } from "../build/indexer.js";
import { INDEX_VERSION } from "../store/index-file.js";
import { isCorrupt, openDatabase } from "../store/sqlite.js";

export interface Check {
  package: string;
  ok: boolean;
  language?: string;
  error?: string;
}

const firstLine = (error: unknown) => String((error as Error).message).split("\n")[0];

function checkSqlite(): Check {
  try {
    const database = openDatabase(":memory:");
    database.exec(
      "CREATE VIRTUAL TABLE t USING fts5(a, content='', contentless_delete=1); INSERT INTO t (rowid, a) VALUES (7, 'word')",
    );
    const found = database.value("SELECT rowid FROM t WHERE t MATCH 'word'");
    database.close();
    return { package: "libsql", ok: found === 7 };
  } catch (error) {
    return { package: "libsql", ok: false, error: firstLine(error) };
  }
}

/** Tries full-text search and each grammar, in memory. */
export async function checkInstall() {
  const grammars = LANGUAGES.flatMap(({ name, dialects }) =>
    dialects.map(async ({ grammar, extensions }): Promise<Check> => {
      const parsed = pool.parse({ path: `check.${extensions[0]}`, text: "// x\n" });
      const error = await parsed.then(
        ({ warning, issue }) =>
          warning ?? (issue === "parser-crash" ? "The parser crashed." : undefined),
        firstLine,
      );
      return {
        package: `tree-sitter-${grammar}`,
        ok: !error,
        language: name,
        ...(error && { error }),
      };
    }),
  );
  const checks = [checkSqlite(), ...(await Promise.all(grammars))];
  const ok = checks.every((check) => check.ok);
  const { version: nodeVersion, platform, arch } = process;
  const recovery = ok
    ? []
    : [
        "Install CodeLens again on this machine, with its optional dependencies: SQLite comes as one for each platform.",
      ];
  return { ok, nodeVersion, platform, arch, checks, recovery };
}

/** The state of the tools that the index needs, and of its file. A damaged one is set aside. */
export async function diagnose(indexer: Indexer) {
  const [scan, git] = await Promise.all([indexer.scan(), gitVersion()]);
  const hasSqlite = checkSqlite().ok;
  let [integrityOk, walMode] = [false, false];
  try {
    const database = hasSqlite ? indexer.fileOf(scan).current() : undefined;
    walMode = database?.value("PRAGMA journal_mode") === "wal";
    integrityOk = database?.value("PRAGMA integrity_check(1)") === "ok";
  } catch (error) {
    if (!isCorrupt(error)) throw error;
  }
  if (hasSqlite && !integrityOk) indexer.abandon();
  return {
    nodeVersion: process.version,
    betterSqlite3: hasSqlite,
    gitPresent: git !== undefined,
    schemaVersion: INDEX_VERSION,
    integrityOk,
    walMode,
    inGitRepo: scan.inGitRepo,
  };
}
