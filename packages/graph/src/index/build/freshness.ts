import { setTimeout as sleep } from "node:timers/promises";
import { isLocked } from "../store/build-lock.js";
import { findView } from "../store/views.js";
import type { Scan } from "../worktree/scan.js";
import type { Indexer, Update } from "./indexer.js";
import type { IndexProgress } from "./update.js";

export interface WaitOptions {
  /**
   * How long to wait for changed files. After it a query answers from what is indexed and says so,
   * while indexing goes on. Default: until they are done.
   */
  budgetMs?: number;
  signal?: AbortSignal;
  onProgress?(progress: IndexProgress): void;
}

/** The first build of this branch is running elsewhere, so there is nothing to answer from yet. */
export class IndexBusyError extends Error {
  override readonly name = "IndexBusyError";

  constructor() {
    super("The index is still being built. Retry in a few seconds; cl_current shows its status.");
  }
}

/** Files that never stop changing must not keep a query from its answer. */
const MAX_ROUNDS = 3;
/** Where the alternative is a failure, a query waits this many budgets. */
const FIRST_BUILD_BUDGETS = 4;

/** Whether the update ended within the budget. */
export async function awaitUpdate(
  indexer: Indexer,
  { done }: Update,
  { budgetMs, signal, onProgress }: WaitOptions,
): Promise<boolean> {
  const over = new AbortController();
  signal?.throwIfAborted();
  if (onProgress) indexer.listeners.add(onProgress);
  try {
    const stop = AbortSignal.any(signal ? [over.signal, signal] : [over.signal]);
    const late = sleep(budgetMs ?? 2 ** 31 - 1, false, { signal: stop });
    return await Promise.race([done.then(() => true), late]);
  } finally {
    over.abort();
    if (onProgress) indexer.listeners.delete(onProgress);
  }
}

/** Brings the view up to date, and gives the files that the budget left pending. */
export async function catchUp(
  indexer: Indexer,
  options: WaitOptions,
): Promise<{ scan: Scan; pending: string[] }> {
  for (let round = 1; ; round++) {
    const scan = await indexer.scan();
    const file = indexer.fileOf(scan);
    const hasView = () => findView(file.current(), scan.view.name) !== undefined;
    // With nothing to answer from and no build running, this query builds, however long that takes.
    const builds = !hasView() && (indexer.awaitedBuilds > 0 || !isLocked(file.folder));
    const update = indexer.update(scan);
    if (!update) return { scan, pending: [] };
    indexer.awaitedBuilds += Number(builds);
    // A stale view would show a file that has come to be encrypted.
    const budgetMs =
      builds || update.outdated.some((path) => scan.withheld.has(path))
        ? undefined
        : options.budgetMs && options.budgetMs * (hasView() ? 1 : FIRST_BUILD_BUDGETS);
    const isDone = await awaitUpdate(indexer, update, { ...options, budgetMs }).finally(() => {
      indexer.awaitedBuilds -= Number(builds);
    });
    // Files are read after their scan, and a checkout may have come between.
    if (isDone && round < MAX_ROUNDS && !scan.statCache.isUnchanged()) continue;
    if (hasView()) return { scan, pending: isDone ? [] : update.outdated };
    // Otherwise the branch changed while the update waited its turn.
    if (!isDone) throw new IndexBusyError();
  }
}
