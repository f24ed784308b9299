import { append } from "@codelens/findings/lists";
import { languageOf, readerOf } from "../../languages/languages.js";
import { inputsChangedBy, inputsChangedByFolders } from "../../resolve/changed-inputs.js";
import { createResolver } from "../../resolve/links.js";
import { baseName } from "../../resolve/paths.js";
import { blobsDefining, findBlob, outlineOf, usesOf } from "../store/blobs.js";
import { erase } from "../store/expiry.js";
import { addLinks, inputsOfView } from "../store/links.js";
import type { Database } from "../store/sqlite.js";
import {
  allViews,
  type FileRow,
  filesOf,
  findView,
  saveView,
  type ViewRow,
} from "../store/views.js";
import { readText } from "../worktree/read-file.js";
import type { Place, Scan } from "../worktree/scan.js";
import { createYielder, readContent, readFiles } from "./read-files.js";

export interface IndexProgress {
  /** `wait` is for another process's build. */
  stage: "wait" | "parse" | "link";
  done: number;
  total: number;
}

export interface Build {
  database: Database;
  place: Place;
  signal: AbortSignal;
  onProgress(progress: IndexProgress): void;
  onWarning(message: string): void;
}

/** The files that may differ from what a view lists, removed ones included. */
export function outdatedFiles(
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
  return outdatedFiles(scan, listed, false).some((path) => {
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

  const files = await readFiles(build, scan, outdatedFiles(scan, before, retriesFailures), before);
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

const BATCH_FILES = 100;

interface Changes {
  /** The view that `before` is of. */
  base?: number;
  before: Map<string, FileRow>;
  /** The rows to write. Those of the files that are linked again are added to it. */
  files: Map<string, FileRow | undefined>;
  changed: Set<string>;
}

/** Links the changed files, and every file whose links came from something that changed. */
async function relink(build: Build, changes: Changes): Promise<void> {
  const { database, place } = build;
  const { before, files, changed } = changes;
  const after = new Map(before);
  for (const [path, row] of files) {
    if (row) after.set(path, row);
    else after.delete(path);
  }
  const pathsOfBlob = new Map<number, string[]>();
  for (const [path, { blob }] of after) if (blob) append(pathsOfBlob, blob.id, path);

  const resolver = createResolver({
    languageOf,
    paths: after.keys(),
    outline(path) {
      const blob = after.get(path)?.blob;
      return blob && outlineOf(database, blob.id);
    },
    text: (path) => readText(place.root, path),
    defining: (name) =>
      blobsDefining(database, name).flatMap((blob) => pathsOfBlob.get(blob) ?? []),
  });

  const paths = [...new Set([...changed, ...dependantsOf(build, changes, after)])].filter(
    (path) => after.get(path)?.blob && readerOf(path) !== "text",
  );
  const yieldIfDue = createYielder(build.signal);
  for (let done = 0; done < paths.length; done += BATCH_FILES) {
    build.onProgress({ stage: "link", done, total: paths.length });
    database.write(() => {
      for (const path of paths.slice(done, done + BATCH_FILES)) {
        const row = after.get(path) as Required<FileRow>;
        const { links, inputs } = resolver.link(path, usesOf(database, row.blob.id));
        files.set(path, { ...row, links: addLinks(database, links, inputs) });
      }
    });
    await yieldIfDue();
  }
}

function dependantsOf(
  { database }: Build,
  { base, before, changed }: Changes,
  after: Map<string, FileRow>,
): string[] {
  if (base === undefined) return [];
  const inputs = new Set<number>();
  let isListChanged = false;
  for (const path of changed) {
    const versions = [before.get(path), after.get(path)];
    const [old, now] = versions;
    const isAddedOrRemoved = !old || !now;
    isListChanged ||= isAddedOrRemoved;
    // An edit inside a function's body, or to a document, changes no other file's links.
    const maySetUp =
      readerOf(path) === "text" ||
      languageOf(path)?.language.rules.settingsScripts?.test(baseName(path));
    if (!isAddedOrRemoved && !maySetUp && old.blob?.surface === now.blob?.surface) continue;
    const outlines = versions.map((row) =>
      row?.blob && languageOf(path) ? outlineOf(database, row.blob.id) : undefined,
    );
    for (const input of inputsChangedBy(path, isAddedOrRemoved, outlines[0], outlines[1]))
      inputs.add(input);
  }
  if (isListChanged)
    for (const input of inputsChangedByFolders(before.keys(), after.keys())) inputs.add(input);
  if (inputs.size === 0) return [];
  return inputsOfView(database, base).flatMap(([path, used]) =>
    used.some((input) => inputs.has(input)) ? path : [],
  );
}
