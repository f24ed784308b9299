import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@codelens/git";

/** An empty folder, which git does not list. `NAME.lock` would be a real file beside a Gemfile. */
const LOCK = ".codelens-lock";
/** A holder renews its lock each second, so one this old was left by a killed process. */
const STALE_MS = 5000;
const MAX_WAIT_MS = 60_000;
const CANNOT_WRITE = ["EACCES", "EPERM", "EROFS", "ENOENT", "ENOTDIR", "ENOSPC", "EDQUOT"];

/** Runs `work` under an exclusive lock on `folder`, which other processes respect. */
export async function withFolderLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const release = await acquire(join(resolve(folder), LOCK));
  try {
    return await work();
  } finally {
    await release?.().catch(() => {});
  }
}

async function acquire(path: string) {
  const { lock } = (await import("proper-lockfile")).default;
  const options = { realpath: false, stale: STALE_MS, update: 1000, onCompromised() {} };
  const take = (name: string) => lock(name, { ...options, lockfilePath: name });
  const deadline = Date.now() + MAX_WAIT_MS;
  for (;;) {
    try {
      // Two processes that find a stale lock at once would both take it over, so they try one at a time.
      const endAttempt = await take(`${path}-attempt`);
      return await take(path).finally(() => endAttempt().catch(() => {}));
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      // Windows gives EPERM while another process removes the folder.
      const isBusy = code === "ELOCKED" || (code === "EPERM" && process.platform === "win32");
      // An unwritable folder is left unlocked: `work` gets the same error if it writes there.
      if (!isBusy && CANNOT_WRITE.includes(code)) return undefined;
      if (!isBusy || Date.now() > deadline) {
        throw InputError.usage(
          `Cannot take the lock ${path} (${code}). If no other codelens is running, delete it.`,
        );
      }
    }
    await sleep(20 + Math.random() * 80);
  }
}
