import { truncateSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isBusy, isCorrupt, openDatabase } from "./sqlite.js";

const POLL_MS = 40;

export type Release = () => void;

/**
 * The right to write a repository's index, or `undefined` while another has it. It is an open
 * transaction on an empty database, which the system ends with its process.
 */
export function tryLock(folder: string, name = "build"): Release | undefined {
  const file = join(folder, `${name}.lock`);
  const database = openDatabase(file, { waits: false });
  try {
    database.exec("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE");
    return () => {
      database.exec("ROLLBACK");
      database.close();
    };
  } catch (error) {
    database.close();
    if (isBusy(error)) return undefined;
    if (!isCorrupt(error)) throw error;
    truncateSync(file);
    return tryLock(folder, name);
  }
}

export async function waitForLock(folder: string, signal?: AbortSignal): Promise<Release> {
  for (;;) {
    const release = tryLock(folder);
    if (release) return release;
    await sleep(POLL_MS, undefined, { signal });
  }
}

export function isLocked(folder: string): boolean {
  const release = tryLock(folder);
  release?.();
  return !release;
}
