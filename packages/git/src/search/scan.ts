import type { FileReader } from "../change/change.js";
import { NOT_TEXT } from "../change/content.js";
import { wasRefused } from "../files/worktree.js";
import { memoize } from "../plumbing/memoize.js";
import type { Repository } from "../plumbing/open-repository.js";
import { fetchForSearch } from "../plumbing/partial-clone.js";
import type { Target } from "./checkout.js";
import { alternation, grep, type Line, type Query, startsUtf16, toLatin1 } from "./grep.js";

/** How many files are held in memory at once. */
const READ_AT_ONCE = 200;
/** Git's memory grows with the square of the alternatives in one expression. */
const TEXTS_AT_ONCE = 1500;

/** Gets one run's lines in path order, and may stop it early. They include lines with no match. */
type Consumer = (run: AsyncIterable<Line[]>, texts: readonly string[]) => Promise<void>;

/** Searches files wherever they are stored, and in whatever encoding. `read` decodes one. */
export function scanner(repository: Repository, read: FileReader) {
  const fetchMissing = memoize(([tree, ...extensions]: [string, ...string[]], signal) =>
    fetchForSearch(repository, tree, extensions, signal),
  );

  async function* contentsOf(paths: string[], signal?: AbortSignal) {
    for (let start = 0; start < paths.length; start += READ_AT_ONCE)
      yield* await read(paths.slice(start, start + READ_AT_ONCE), signal);
  }

  async function decodedLines(paths: string[], query: Query): Promise<Line[]> {
    const lines: Line[] = [];
    const pattern = paths.length > 0 ? RegExp(alternation(query.texts)) : undefined;
    for await (const [path, content] of contentsOf(paths, query.signal)) {
      if (wasRefused(content)) query.unreadable.add(path);
      const all = "text" in content ? toLatin1(content.text).split("\n") : [];
      for (const [index, text] of all.entries())
        if (pattern?.test(text)) lines.push({ path, line: index + 1, text });
    }
    return lines;
  }

  async function* linesFrom(source: string, files: Target[], query: Query) {
    const pathsOf = (some: { path: string }[]) => [...new Set(some.map(({ path }) => path))];
    if (source === "decoded") {
      yield await decodedLines(pathsOf(files), query);
      return;
    }
    if (repository.isPartial && source !== "worktree" && source !== "untracked")
      await fetchMissing([source, ...query.extensions], query.signal);
    const isPlainText = new Map<string, boolean>();
    for await (const lines of grep(repository, source, pathsOf(files), query)) {
      const utf16 = pathsOf(lines.filter(startsUtf16));
      for (const path of utf16) isPlainText.set(path, false);
      // With no extension to go by, content tells a binary file, and no attribute does.
      const unknown = query.extensions.length > 0 ? [] : pathsOf(lines);
      const unread = unknown.filter((path) => !isPlainText.has(path));
      for await (const [path, content] of contentsOf(unread, query.signal))
        isPlainText.set(path, content !== NOT_TEXT);
      const plain = lines.filter(({ path }) => isPlainText.get(path) !== false);
      yield plain.concat(await decodedLines(utf16, query));
    }
  }

  return async function scan(files: Iterable<Target>, query: Query, consume: Consumer) {
    const bySource = new Map<string, Target[]>();
    for (const file of files) {
      const source = file.isDecoded ? "decoded" : file.source;
      if (!bySource.get(source)?.push(file)) bySource.set(source, [file]);
    }
    for (let start = 0; start < query.texts.length; start += TEXTS_AT_ONCE) {
      const texts = query.texts.slice(start, start + TEXTS_AT_ONCE);
      await Promise.all(
        Array.from(bySource, ([source, some]) =>
          consume(linesFrom(source, some, { ...query, texts }), texts),
        ),
      );
    }
  };
}

/**
 * Tells which of `words` a line holds. One match would hide another, as `$el` does `el`, and a word's
 * result must not depend on the others. So each is sought by its longest identifier, then checked.
 */
export function wordMatcher(words: readonly string[]) {
  const byIdentifier = new Map<string, { word: string; pattern?: RegExp }[]>();
  const texts = new Set<string>();
  for (const word of words) {
    const bytes = toLatin1(word);
    const [identifier = ""] = bytes.match(/\w+/g)?.sort((a, b) => b.length - a.length) ?? [];
    const entry = { word, pattern: identifier === bytes ? undefined : wholeWords([bytes]) };
    if (!byIdentifier.get(identifier)?.push(entry)) byIdentifier.set(identifier, [entry]);
    texts.add(identifier || bytes);
  }
  return {
    /** Every line that holds a word holds one of these. */
    texts: [...texts],
    *wordsIn(line: string) {
      for (const identifier of new Set(line.match(/\w+/g)).add(""))
        for (const { word, pattern } of byIdentifier.get(identifier) ?? [])
          if (!pattern || line.search(pattern) >= 0) yield word;
    },
  };
}

export const wholeWords = (texts: readonly string[]) =>
  RegExp(`(?<!\\w)(?:${alternation(texts)})(?!\\w)`, "g");
