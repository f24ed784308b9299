import type { CaptureOptions, Change, ChangedFile } from "../change/change.js";
import {
  decodeText,
  fileText,
  isBinary,
  showsUtf16Bytes,
  toBytes,
  toContent,
  utf16Order,
} from "../change/content.js";
import { InputError } from "../change/input-error.js";
import { diffSizeGuard, diffTooLarge, MAX_DIFF_BYTES } from "../change/limits.js";
import { resolveCommits } from "../history/history.js";
import { diffTexts } from "../patch/diff-texts.js";
import { kindOfMode } from "../patch/git-entry.js";
import { withCounts } from "../patch/hunks.js";
import { isUnder, toRepositoryPath } from "../paths/scope.js";
import { storeHistory } from "./history.js";
import { pairRenames } from "./renames.js";
import { needsGit, openStore, type Store } from "./store.js";
import { commitReader, compareTrees, readVersion, type VersionPair } from "./trees.js";

/** Captures committed work with isomorphic-git, whose view of a work tree can be silently wrong. */
export async function captureWithoutGit(cwd: string, options: CaptureOptions): Promise<Change> {
  const { commit, paths = [], signal } = options;
  const { store, root } = await openStore(cwd);
  if (commit === undefined) {
    throw needsGit("uncommitted work cannot be read correctly, only a commit or a range");
  }
  const prefixes = paths.map((typed) => toRepositoryPath(root ?? cwd, cwd, typed));
  try {
    const commits = await resolveCommits(storeHistory(store, signal), commit);
    const pairs: VersionPair[] = [];
    for await (const pair of compareTrees(store, commits.base, commits.head)) {
      const path = (pair.after ?? pair.before)?.path ?? "";
      if (paths.length === 0 || prefixes.some((prefix) => isUnder({ path }, prefix)))
        pairs.push(pair);
    }
    const renamed = await pairRenames(pairs, (version) => readVersion(store, version));
    const readers = {
      old: commitReader(store, commits.base, toContent),
      new: commitReader(store, commits.head, toContent),
    };
    return {
      kind: "commit",
      ...commits,
      root,
      files: await diffPairs(store, renamed, signal),
      read: (side, wanted, readSignal) => readers[side](wanted, readSignal),
      readBytes: commitReader(store, commits.head, toBytes),
    };
  } catch (error) {
    if (error instanceof InputError || signal?.aborted) throw error;
    throw needsGit(`this repository cannot be read (${(error as Error).message})`);
  }
}

async function diffPairs(store: Store, pairs: VersionPair[], signal?: AbortSignal) {
  const files: ChangedFile[] = [];
  const checkSize = diffSizeGuard();
  for (const pair of pairs) {
    signal?.throwIfAborted();
    const file = await diffPair(store, pair);
    checkSize(file);
    files.push(file);
  }
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

async function diffPair(store: Store, { before, after }: VersionPair): Promise<ChangedFile> {
  const path = (after ?? before)?.path ?? "";
  const [oldBytes, newBytes] = await Promise.all([
    before && readVersion(store, before),
    after && readVersion(store, after),
  ]);
  const binary = isBinary(newBytes ?? oldBytes ?? Buffer.alloc(0));
  // A file that is saved in another encoding gains or loses UTF-8's BOM, which is no edit.
  const hasUtf16 = [oldBytes, newBytes].some((bytes) => bytes && utf16Order(bytes));
  const text = (bytes: Buffer | undefined) => {
    if (!bytes || binary || isBinary(bytes)) return "";
    if (bytes.length > MAX_DIFF_BYTES) throw diffTooLarge("bytes", path);
    return hasUtf16 ? decodeText(bytes) : fileText(bytes);
  };
  const hunks = diffTexts(text(oldBytes), text(newBytes));
  const isText = !binary && !showsUtf16Bytes({ hunks });
  let status: ChangedFile["status"] = before?.path === path ? "modified" : "renamed";
  if (!before) status = "added";
  if (!after) status = "deleted";
  return {
    path,
    ...(status === "renamed" && { oldPath: before?.path }),
    status,
    kind: kindOfMode((after ?? before)?.mode) ?? (isText ? "text" : "binary"),
    ...(before && { oldMode: before.mode }),
    ...(after && { newMode: after.mode }),
    ...withCounts(isText ? hunks : []),
  };
}
