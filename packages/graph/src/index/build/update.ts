import { readerOf } from "../../languages/languages.js";
import type { ParsePool } from "../../parse/pool.js";
import { findBlob } from "../store/blobs.js";
import { erase } from "../store/expiry.js";
import type { Database } from "../store/sqlite.js";
import {
  allViews,
  type FileRow,
  filesOf,
  findView,
  saveView,
  type ViewRow,
} from "../store/views.js";
import type { Place, Scan } from "../worktree/scan.js";
import { readContent } from "./read-content.js";
import { readFiles } from "./read-files.js";
import { relink } from "./relink.js";

export interface IndexProgress {
  /** `wait` is for another process's build. */
  stage: "wait" | "parse" | "link";
  done: number;
  total: number;
}

export interface Build {
  database: Database;
  place: Place;
  pool: ParsePool;
  signal: AbortSignal;
  onProgress(progress: IndexProgress): void;
  onWarning(message: string): void;
}

/** The files that may differ from what a view lists, removed ones included. */
export function suspectsOf(
  { files }: Scan,
  listed: Map<string, FileRow>,
  retriesFailures: boolean,
): string[] {
  const changed = [...files].filter(([path, { stamp }]) => {
    const row = listed.get(path);
    return (
      stamp === null ||
      row?.stamp !== stamp ||
      (retriesFailures && row.blob?.issue === "no-grammar")
    );
  });
  return [
    ...changed.map(([path]) => path),
    ...[...listed.keys()].filter((path) => !files.has(path)),
  ];
}

/** Whether any file's content differs from what a view lists. */
export function changedSince(
  database: Database,
  place: Place,
  scan: Scan,
  listed: Map<string, FileRow>,
): boolean {
  return suspectsOf(scan, listed, false).some((path) => {
    const row = listed.get(path);
    if (!row || !scan.files.has(path)) return true;
    const file = readContent(database, place, path, row);
    if (typeof file === "string") return file !== row.skipped;
    return !row.blob || findBlob(database, file.hash, readerOf(path))?.id !== row.blob.id;
  });
}

/** Brings a view up to a scan. It needs the build lock. */
export async function updateView(
  build: Build,
  scan: Scan,
  retriesFailures: boolean,
): Promise<ViewRow> {
  const { database } = build;
  const views = allViews(database);
  // A new branch or work tree is mostly the same as the last one.
  const base =
    findView(database, scan.view.name) ??
    views.find(({ worktree }) => worktree === scan.view.worktree) ??
    views[0];
  const before = base ? filesOf(database, base.id) : new Map<string, FileRow>();

  const files = await readFiles(build, scan, suspectsOf(scan, before, retriesFailures), before);
  const changed = new Set<string>();
  for (const [path, row] of files) {
    const old = before.get(path);
    if (row && old && row.blob?.id === old.blob?.id && row.skipped === old.skipped)
      row.links = old.links;
    else changed.add(path);
  }
  if (changed.size > 0) await relink(build, { base: base?.id, before, files, changed });
  build.signal.throwIfAborted();
  const view = saveView(database, scan.view, {
    seed: base?.id,
    files,
    changesContent: changed.size > 0,
  });
  // A file that has come to be encrypted must not live on in freed pages.
  if ([...changed].some((path) => scan.withheld.has(path))) erase(database);
  return view;
}
