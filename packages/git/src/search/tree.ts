import { join } from "node:path";
import type { Cache, ChangedFile, FileReader, Tree } from "../change/change.js";
import { InputError } from "../change/input-error.js";
import { convertedFiles } from "../files/conversions.js";
import { ancestorFolders, listPaths, pathsOf } from "../paths/repository-paths.js";
import { statsOf } from "../paths/scope.js";
import { extensionTest, isTakenFromIndex } from "../plumbing/listing.js";
import { memoize } from "../plumbing/memoize.js";
import type { Repository } from "../plumbing/open-repository.js";
import { checkedOutCopies, cleanBlobIds, type Target } from "./checkout.js";
import { alternation, canName, fromLatin1, type Line, type Query, toLatin1 } from "./grep.js";
import { scanner, wholeWords, wordMatcher } from "./scan.js";
import { wordCache } from "./word-cache.js";

interface NewSide {
  /** A commit, the index or the work tree. */
  side: string | "index" | "worktree";
  /** The captured files. */
  files: readonly ChangedFile[];
  read: FileReader;
  cache?: Cache;
}

/** The files that hold each word. */
type Holders = Map<string, Set<string>>;
type IdOf = (target: Target) => string | undefined;
type Search = Omit<Query, "texts">;

/** What one search found, for the cache. */
interface Unsaved {
  store: ReturnType<typeof wordCache>;
  targets: Target[];
  /** As the files were before the search. */
  idOf: IdOf;
  search: Search;
  holders: Holders;
}

async function save({ store, targets, idOf, search, holders }: Unsaved, idNow: IdOf) {
  const ids = new Map<string, string>();
  for (const target of targets) {
    const id = idOf(target) && idNow(target);
    if (id && !search.unreadable.has(target.path)) ids.set(target.path, id);
  }
  if (ids.size > 0) await store.save(ids, holders);
}

const FEW_FILES = 20;

/** An empty text would match everything. */
const isSearchable = (text: string) => /^[^\0\r\n]+$/.test(text);

/** Lists and searches a side. A search that cannot cover all of it throws. */
export function openTree(repository: Repository, { side, files, read, cache }: NewSide): Tree {
  const isOnDisk = side === "worktree";
  const scan = scanner(repository, read);
  const listing = (signal?: AbortSignal) => repository.listing(isOnDisk ? "index" : side, signal);
  const untracked = async (signal?: AbortSignal) =>
    isOnDisk ? repository.untracked([], signal) : undefined;

  const targetsOf = memoize(async (extensions: readonly string[], signal) => {
    const [listed, others] = await Promise.all([listing(signal), untracked(signal)]);
    const targets = new Map<string, Target>();
    const hasExtension = extensionTest(extensions);
    for (const path of [...listed.entries.keys()].filter(hasExtension)) {
      const { mode = "", id } = listed.entries.get(path) ?? {};
      const source = isOnDisk && isTakenFromIndex(listed, path) ? "index" : side;
      // Names that are not UTF-8 may decode alike, and then the id may be another file's.
      if (mode.startsWith("100"))
        targets.set(path, { path, source, id: path.includes("\uFFFD") ? undefined : id });
      // A file may have replaced a symlink, which git would still pass over.
      else if (source === "worktree" && statsOf(join(repository.cwd, path))?.isFile())
        targets.set(path, { path, source: "untracked" });
    }
    for (const path of others?.files.map(String) ?? [])
      if (hasExtension(path)) targets.set(path, { path, source: "untracked" });
    const onDisk = isOnDisk ? [...targets.values()].filter(({ source }) => source !== "index") : [];
    for (const [path, encoding] of await convertedFiles(repository, pathsOf(onDisk), signal))
      Object.assign(targets.get(path) ?? {}, { id: undefined, isDecoded: Boolean(encoding) });
    return [...targets.values()];
  });

  /** Gives a file's blob id for as long as the file still has that content. */
  async function currentIds(signal?: AbortSignal): Promise<IdOf> {
    const cleanId = isOnDisk ? await cleanBlobIds(repository, signal) : undefined;
    const isCurrent = (await listing(signal)).isCurrent();
    return ({ path, source, id }: Target) =>
      isCurrent && (source !== "worktree" || cleanId?.(path) === id) ? id : undefined;
  }

  const firstIds = memoize((_: null, signal) => currentIds(signal));
  const unsaved: Unsaved[] = [];

  /** Reading a few files costs less than starting git. */
  async function decodedIfFew(targets: Target[], signal?: AbortSignal): Promise<Target[]> {
    if (targets.length > FEW_FILES) return targets;
    const contents = await read(pathsOf(targets), signal);
    return targets.map((target) =>
      "text" in (contents.get(target.path) ?? {}) ? { ...target, isDecoded: true } : target,
    );
  }

  async function requireAllRead({ unreadable, signal }: Search): Promise<void> {
    // The change already names its own failures, so the hits in all the other files need not be lost.
    const named = new Set(files.flatMap(({ path, failure }) => (failure ? `${path}/` : [])));
    const folders = [...((await untracked(signal))?.unreadable.keys() ?? [])];
    const missed = [...folders, ...unreadable].filter(
      (path) => !ancestorFolders(`${path}/`).some((each) => named.has(each)),
    );
    if (missed.length === 0) return;
    throw new InputError(
      "git-failed",
      `git could not read ${listPaths(missed.sort())}, so the search is not whole. Check the permissions there, or run git fsck.`,
    );
  }

  async function scanWords(words: string[], targets: Target[], search: Search): Promise<Holders> {
    const holders: Holders = new Map(words.map((word) => [word, new Set()]));
    if (words.length === 0 || targets.length === 0) return holders;
    const { texts, wordsIn } = wordMatcher(words);
    const scanSome = (some: Target[], unreadable = search.unreadable) =>
      scan(some, { ...search, texts, wholeWords: true, unreadable }, async (run) => {
        for await (const lines of run)
          for (const { path, text } of lines)
            for (const word of wordsIn(text)) holders.get(word)?.add(path);
      });

    const copies = isOnDisk
      ? undefined
      : await checkedOutCopies(repository, targets, search.signal);
    if (!copies?.size) return scanSome(targets).then(() => holders);
    const unreadCopies = new Set<string>();
    const fromDisk = Array.from(copies, (copy) => ({ ...copy, source: "worktree" }));
    await Promise.all([
      scanSome(targets.filter((target) => !copies.has(target))),
      scanSome(fromDisk, unreadCopies),
    ]);
    // A copy may have been edited while git was reading it.
    const idOf = await cleanBlobIds(repository, search.signal);
    const again = [...copies].filter(({ path, id }) => unreadCopies.has(path) || idOf(path) !== id);
    for (const paths of holders.values()) for (const { path } of again) paths.delete(path);
    return scanSome(again).then(() => holders);
  }

  /** Known words are sought only in the files that were not searched for them before. */
  async function scanUncached(words: string[], search: Search, cache: Cache): Promise<Holders> {
    const store = wordCache(cache, [repository.cwd, search.extensions]);
    const [targets, idOf, known] = await Promise.all([
      targetsOf(search.extensions, search.signal),
      firstIds(null, search.signal),
      store.load(words),
    ]);
    const [unseen, pathsById] = [[] as Target[], new Map<string, string[]>()];
    for (const target of targets) {
      const id = idOf(target);
      if (!id || !known.covers(id)) unseen.push(target);
      else if (!pathsById.get(id)?.push(target.path)) pathsById.set(id, [target.path]);
    }
    // Git would read every file anyway, and one pass is quicker than two.
    if (!canName(pathsOf(unseen))) known.holders.clear();
    const newWords = words.filter((word) => !known.holders.has(word));
    const [fresh, updated] = await Promise.all([
      scanWords(newWords, targets, search),
      known.holders.size > 0
        ? decodedIfFew(unseen, search.signal).then((some) =>
            scanWords([...known.holders.keys()], some, search),
          )
        : new Map(),
    ]);
    for (const [word, ids] of known.holders)
      for (const path of ids.flatMap((id) => pathsById.get(id) ?? [])) updated.get(word)?.add(path);

    const holders = new Map([...fresh, ...updated]);
    const toSave = unseen.some(idOf) ? holders : fresh;
    if (toSave.size > 0) unsaved.push({ store, targets, idOf, search, holders: toSave });
    return holders;
  }

  return {
    async search(all, given, signal) {
      const words = [...new Set(all)].filter(isSearchable);
      if (words.length === 0) return new Map(all.map((word) => [word, []]));
      const extensions = [...new Set(given)].sort();
      const search = { extensions, unreadable: new Set<string>(), signal };
      const holders = cache
        ? await scanUncached(words, search, cache)
        : await scanWords(words, await targetsOf(extensions, signal), search);
      await requireAllRead(search);
      return new Map(all.map((word) => [word, [...(holders.get(word) ?? [])].sort()]));
    },

    prepareSearch(extensions, signal) {
      void targetsOf([...new Set(extensions)].sort(), signal);
      if (cache) void firstIds(null, signal);
    },

    async saved() {
      const waiting = unsaved.splice(0);
      // A file may have been edited while it was searched.
      const idNow = waiting.length > 0 && (await currentIds().catch(() => undefined));
      if (idNow) await Promise.all(waiting.map((each) => save(each, idNow)));
    },

    async list(signal) {
      const [{ entries }, others] = await Promise.all([listing(signal), untracked(signal)]);
      const nested = others?.repositories.map((path) => `${path}/`) ?? [];
      return [...new Set([...(others?.files.map(String) ?? []), ...nested, ...entries.keys()])];
    },

    async find(all, { extensions = [], within, wholeLines, limit, ...options }) {
      const texts = all.filter(isSearchable).map(toLatin1);
      if (texts.length === 0) return [];
      const query = { ...options, texts, extensions, unreadable: new Set<string>() };
      const hits: Line[] = [];
      const targets = (await targetsOf(extensions, options.signal)).filter(
        ({ path }) => !within || `${path}/`.startsWith(`${within}/`),
      );
      await scan(targets, query, async (run, some) => {
        const pattern = options.wholeWords ? wholeWords(some) : RegExp(alternation(some), "g");
        let count = 0;
        for await (const lines of run) {
          for (const line of lines) {
            const matches = line.text.match(pattern);
            for (const text of matches && wholeLines ? [line.text] : (matches ?? [])) {
              hits.push({ ...line, text: fromLatin1(text) });
              count++;
            }
          }
          if (count >= limit) break;
        }
      });
      await requireAllRead(query);
      return hits.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path)).slice(0, limit);
    },
  };
}
