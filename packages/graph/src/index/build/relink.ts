import { languageOf, readerOf } from "../../languages/languages.js";
import { inputsChangedBy, inputsChangedByFolders } from "../../resolve/changed-inputs.js";
import { createResolver } from "../../resolve/links.js";
import { append } from "../../resolve/multimap.js";
import { blobsDefining, outlineOf, usesOf } from "../store/blobs.js";
import { addLinks, inputsOfView } from "../store/links.js";
import type { FileRow } from "../store/views.js";
import { readText } from "../worktree/read-file.js";
import { pacer } from "./pacer.js";
import type { Build } from "./update.js";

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
export async function relink(build: Build, changes: Changes): Promise<void> {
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
  const pace = pacer(build.signal);
  for (let done = 0; done < paths.length; done += BATCH_FILES) {
    build.onProgress({ stage: "link", done, total: paths.length });
    database.write(() => {
      for (const path of paths.slice(done, done + BATCH_FILES)) {
        const row = after.get(path) as Required<FileRow>;
        const { links, inputs } = resolver.link(path, usesOf(database, row.blob.id));
        files.set(path, { ...row, links: addLinks(database, links, inputs) });
      }
    });
    await pace();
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
    if (!isAddedOrRemoved && readerOf(path) !== "text" && old.blob?.surface === now.blob?.surface)
      continue;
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
