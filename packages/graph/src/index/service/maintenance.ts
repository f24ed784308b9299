import { InputError } from "@codelens/git";
import { worktreeStatus } from "@codelens/git/repository";
import { awaitUpdate, type WaitOptions } from "../build/freshness.js";
import type { Indexer } from "../build/indexer.js";
import { changedSince } from "../build/update.js";
import { isLocked } from "../store/build-lock.js";
import { pinnedIndexes } from "../store/context-files.js";
import { compact, expire } from "../store/expiry.js";
import {
  allViews,
  countsOf,
  deleteView,
  filesOf,
  findView,
  readNote,
  skipCountsOf,
} from "../store/views.js";
import type { Scan } from "../worktree/scan.js";

/** Building, describing and deleting views. */
export function maintenanceOf(indexer: Indexer) {
  const { home, place } = indexer;

  function stateOf(scan: Scan) {
    const file = indexer.fileOf(scan);
    const database = file.current();
    const isBuilding = isLocked(file.folder);
    const indexingStartedAt = isBuilding
      ? (readNote(database, "buildStartedAt") ?? Date.now())
      : null;
    const building = {
      indexingStartedAt,
      indexingAgeMs: indexingStartedAt && Date.now() - indexingStartedAt,
    };
    return { file, database, view: findView(database, scan.view.name), isBuilding, building };
  }

  const withScan = <T>(work: (scan: Scan) => T | Promise<T>, force = false) =>
    indexer.recovering(async () => work(await indexer.scan({ force })));

  return {
    /** Brings the index up to date. With `budgetMs`, it may answer while that goes on. */
    refresh: (options: WaitOptions = {}) =>
      withScan(async (scan) => {
        const update = indexer.update(scan, { retriesFailures: true });
        const isDone = !update || (await awaitUpdate(indexer, update, options));
        const { database, view, building } = stateOf(scan);
        const { files, chunks } = countsOf(database, view?.id ?? 0);
        const { examples: _examples, ...skips } = skipCountsOf(database, view?.id ?? 0);
        return {
          indexId: scan.view.name,
          branch: scan.view.branch,
          indexedFiles: files,
          totalChunks: chunks,
          skipped: Object.values(skips.skippedFiles).reduce((sum, count) => sum + count, 0),
          ...skips,
          status: isDone ? ("ready" as const) : ("indexing" as const),
          ...(!isDone && building),
        };
      }, true),

    /** Says how things stand, and builds nothing. */
    current: () =>
      withScan(async (scan) => {
        const { database, view, isBuilding, building } = stateOf(scan);
        const isStale = view && changedSince(database, place, scan, filesOf(database, view.id));
        const atRest = !view ? "missing" : isStale ? "stale" : "active";
        const isIndexing = isBuilding && atRest !== "active";
        return {
          repo: place.root,
          branch: scan.view.branch,
          headSha: scan.head ?? null,
          indexId: scan.view.name,
          status: (isIndexing ? "indexing" : atRest) as "indexing" | typeof atRest,
          /** Whether there is an index to answer from. */
          indexStatus: view ? "active" : null,
          dirtyFiles: scan.inGitRepo ? (await worktreeStatus(place.root)).size : 0,
          lastIndexedAt: view?.indexedAt ?? null,
          ...building,
          inGitRepo: scan.inGitRepo,
        };
      }, true),

    stats: () =>
      withScan((scan) => {
        const { database, view, isBuilding } = stateOf(scan);
        return {
          active: view !== undefined,
          indexId: view?.name ?? null,
          branch: scan.view.branch,
          counts: { ...countsOf(database, view?.id ?? 0), index_locks: Number(isBuilding) },
          ...skipCountsOf(database, view?.id ?? 0),
          leftOutFiles: scan.leftOut,
          lastIndexedAt: view?.indexedAt ?? null,
          totalIndexes: allViews(database).length,
        };
      }),

    /** Deletes expired indexes, and the facts that no branch has any more. */
    prune: ({ signal }: WaitOptions = {}) =>
      withScan((scan) =>
        indexer.locked(scan, () => expire(home, indexer.fileOf(scan), scan.view.name), signal),
      ),

    drop: (
      { indexId, branch }: { indexId?: string; branch?: string },
      { signal }: WaitOptions = {},
    ) =>
      withScan((scan) => {
        if (!indexId && !branch) throw InputError.usage("Give an indexId or a branch.");
        const drop = () => {
          const database = indexer.fileOf(scan).current();
          const fitting = allViews(database).filter(
            (view) => (!indexId || view.name === indexId) && (!branch || view.branch === branch),
          );
          const view = fitting.find(({ worktree }) => worktree === place.root) ?? fitting[0];
          const refuse = (reason: string) => ({
            deleted: false,
            indexId: view?.name ?? indexId ?? null,
            reason,
          });
          if (!view) return refuse("This repository has no such index.");
          if (view.name === scan.view.name)
            return refuse("It is the active index. Switch branch first.");
          if (pinnedIndexes(home, scan.repository).includes(view.name)) {
            return refuse(
              "A pinned context was saved on it. Save that context again with pinned set to false.",
            );
          }
          deleteView(database, view.id);
          compact(database);
          return { deleted: true, indexId: view.name, reason: undefined };
        };
        return indexer.locked(scan, drop, signal);
      }),
  };
}
