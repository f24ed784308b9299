import type { Change, FileReader } from "../change.js";
import { NOT_TEXT } from "../files/content.js";
import { anyOf, grepSide, type Hit, type NewSide, patternsFor, type Query } from "./grep.js";
import { fetchForSearch } from "./partial-clone.js";
import type { Repository } from "./repository.js";
import { runGit } from "./run-git.js";

const UTF16_BOM = {
  flags: ["--extended-regexp", "--files-with-matches"],
  patterns: Buffer.from("^(\xff\xfe|\xfe\xff)\n", "latin1"),
};
/** How many files are held in memory at once. */
const READ_AT_ONCE = 200;
/** Git's memory grows with the square of the alternatives in one expression. */
const TEXTS_AT_ONCE = 1500;

interface Search {
  texts: readonly string[];
  extensions: readonly string[];
  wholeWords?: boolean;
  signal?: AbortSignal;
}

/** Lists and searches a side. A search that cannot cover all of it throws. */
export function treeSearch(
  repository: Repository,
  tree: NewSide,
  read: FileReader,
): Change["tree"] {
  const { side, marks } = tree;
  const names = async (args: string[], signal?: AbortSignal) =>
    (await runGit(repository, args, { signal })).toString().split("\0").filter(Boolean);
  const listFiles = ["ls-files", "-z", "--cached"];
  if (side === "worktree") listFiles.push("--others", "--exclude-standard");

  const list = remembered(async (_, signal) => {
    if (side !== "index" && side !== "worktree")
      return names(["ls-tree", "-r", "-z", "--name-only", "--full-tree", side], signal);
    return [...new Set(await names(listFiles, signal))];
  });

  const fetchMissing = remembered(async (extensions, signal) => {
    if (!repository.isPartial || marks?.skipWorktree.size === 0) return;
    await fetchForSearch(repository, marks ? "index" : side, extensions, signal);
  });

  async function filesMatching(query: Query): Promise<string[]> {
    const paths: string[] = [];
    const runs = grepSide(repository, tree, query).map(async (run) => {
      for await (const hits of run) for (const { path } of hits) paths.push(path);
    });
    await Promise.all(runs);
    return paths;
  }

  const scans = new Map<string, Promise<string[]>>();
  /** Git searches bytes, so it finds nothing in these. They are read and searched here. */
  const inOtherEncodings = remembered(async (extensions, signal) => {
    if (extensions.length === 0) return new Set(await scan([], signal));
    // Searches differ by an extension or two, and each scan reads all the files that it covers.
    const fresh = extensions.filter((each) => !scans.has(each));
    const scanning = fresh.length > 0 ? scan(fresh, signal) : Promise.resolve([]);
    for (const each of fresh) scans.set(each, scanning);
    scanning.catch(() => fresh.map((each) => scans.delete(each)));
    const found = await Promise.all(new Set(extensions.map((each) => scans.get(each) ?? [])));
    return new Set(
      found.flat().filter((path) => extensions.some((each) => path.endsWith(`.${each}`))),
    );
  });

  async function scan(extensions: readonly string[], signal?: AbortSignal): Promise<string[]> {
    const globs = extensions.map((each) => `*.${each}`);
    const declared = [...listFiles, "--", ...globs, ":(exclude,attr:!working-tree-encoding)"];
    const found = await Promise.all([
      filesMatching({ ...UTF16_BOM, extensions, signal }),
      side === "worktree" ? names(declared, signal) : [],
    ]);
    return found.flat();
  }

  async function* contentsOf(paths: string[], signal?: AbortSignal) {
    for (let start = 0; start < paths.length; start += READ_AT_ONCE)
      yield* await read(paths.slice(start, start + READ_AT_ONCE), signal);
  }

  async function* decodedHits({ texts, extensions, wholeWords, signal }: Search) {
    const paths = [...(await inOtherEncodings(extensions, signal))].sort();
    if (paths.length === 0) return;
    const longestFirst = anyOf(texts.toSorted((a, b) => b.length - a.length));
    const pattern = RegExp(wholeWords ? `(?<!\\w)(?:${longestFirst})(?!\\w)` : longestFirst, "g");
    for await (const [path, content] of contentsOf(paths, signal)) {
      const lines = "text" in content ? content.text.split("\n") : [];
      yield lines.flatMap((line, index) =>
        Array.from(line.matchAll(pattern), ([text]): Hit => ({ path, line: index + 1, text })),
      );
    }
  }

  /** Takes hits until there are `limit`. Leaving the loop stops git. */
  async function take(
    run: AsyncIterable<Hit[]>,
    limit: number,
    sift = async (hits: Hit[]) => hits,
  ): Promise<Hit[]> {
    const taken: Hit[] = [];
    for await (const hits of run) {
      for (const hit of await sift(hits)) taken.push(hit);
      if (taken.length >= limit) break;
    }
    return taken;
  }

  /** Leaves the hits in files whose bytes are their text. Content, and no attribute, tells that. */
  function plainTextOnly({ extensions, signal }: Search) {
    const isText = new Map<string, boolean>();
    return async (hits: Hit[]) => {
      const encoded = await inOtherEncodings(extensions, signal);
      const unknown = extensions.length > 0 ? [] : hits.filter(({ path }) => !isText.has(path));
      const paths = [...new Set(unknown.map(({ path }) => path))];
      for await (const [path, content] of contentsOf(paths, signal))
        isText.set(path, content !== NOT_TEXT);
      return hits.filter(({ path }) => !encoded.has(path) && isText.get(path) !== false);
    };
  }

  async function find(search: Search, form: string[], limit: number): Promise<Hit[]> {
    // An empty line would match everything.
    const texts = search.texts.filter((text) => /^[^\0\r\n]+$/.test(text));
    let hits: Hit[] = [];
    for (let start = 0; start < texts.length; start += TEXTS_AT_ONCE) {
      const some = { ...search, texts: texts.slice(start, start + TEXTS_AT_ONCE) };
      hits = hits.concat(await findSome(some, form, limit));
    }
    return hits.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path)).slice(0, limit);
  }

  async function findSome(search: Search, form: string[], limit: number): Promise<Hit[]> {
    const { texts, extensions, wholeWords, signal } = search;
    await fetchMissing(extensions, signal);
    const { flags, patterns } = patternsFor(texts);
    flags.push(...form, ...(wholeWords ? ["--word-regexp"] : []));
    const sift = plainTextOnly(search);
    const runs = grepSide(repository, tree, { flags, patterns, extensions, signal });
    const found = await Promise.all([
      ...runs.map((run) => take(run, limit, sift)),
      take(decodedHits(search), limit),
    ]);
    // Runs overlap, and a file's hits come from the first that has it.
    const firstRun = new Map<string, Hit[]>();
    for (const hits of found.toReversed()) for (const { path } of hits) firstRun.set(path, hits);
    return found.flatMap((hits) => hits.filter(({ path }) => firstRun.get(path) === hits));
  }

  return {
    list: async (signal) => [...(await list([], signal))],
    find: (texts, { extensions = [], limit, ...options }) =>
      find({ ...options, texts, extensions }, ["--line-number", "--only-matching"], limit),
    async search(texts, extensions, signal) {
      const search = { texts, extensions, wholeWords: true, signal };
      const hits = await find(search, ["--files-with-matches"], Number.POSITIVE_INFINITY);
      return [...new Set(hits.map(({ path }) => path))];
    },
  };
}

/** Does the work once for each set of extensions, and again only after a failure. */
function remembered<T>(work: (extensions: readonly string[], signal?: AbortSignal) => Promise<T>) {
  const results = new Map<string, Promise<T>>();
  return (extensions: readonly string[], signal?: AbortSignal): Promise<T> => {
    const key = extensions.toSorted().join("/");
    const result =
      results.get(key) ??
      work(extensions, signal).catch((error) => {
        results.delete(key);
        throw error;
      });
    results.set(key, result);
    return result;
  };
}
