import { catchUp, type WaitOptions } from "../build/freshness.js";
import type { Indexer } from "../build/indexer.js";
import { View } from "../queries/view.js";
import { findView } from "../store/views.js";

export interface Freshness {
  indexId: string;
  freshness: "fresh" | "partial";
  /** How many files may have changed and are not read yet. Items from them have `stale: true`. */
  pendingFiles?: number;
}

export type Ask = <T extends object>(
  query: (view: View, pending: ReadonlySet<string>) => T,
  options?: WaitOptions,
) => Promise<T & Freshness>;

/** Runs queries on the files as they are now. */
export function createAsker(indexer: Indexer): Ask {
  let last: View | undefined;
  const ask: Ask = async (query, options = {}) => {
    const { scan, pending: paths } = await catchUp(indexer, options);
    const pending = new Set(paths);
    const database = indexer.fileOf(scan).current();
    const result = database.read(() => {
      const row = findView(database, scan.view.name);
      if (!row) return undefined;
      if (
        last?.database !== database ||
        last.row.id !== row.id ||
        last.row.revision !== row.revision
      )
        last = new View(database, row, indexer.place.redact);
      return query(last, pending);
    });
    // Another process dropped the view in between.
    if (!result) return ask(query, options);
    if (pending.size === 0) return { indexId: scan.view.name, ...result, freshness: "fresh" };
    markStale(result, pending);
    return { indexId: scan.view.name, ...result, freshness: "partial", pendingFiles: pending.size };
  };
  return (query, options) => indexer.recovering(() => ask(query, options));
}

function markStale(value: unknown, pending: ReadonlySet<string>): void {
  if (!value || typeof value !== "object") return;
  const item = value as { path?: string; stale?: true };
  for (const inner of Object.values(item)) markStale(inner, pending);
  if (item.path !== undefined && pending.has(item.path)) item.stale = true;
}
