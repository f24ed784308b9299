import { append } from "@codelens/findings/lists";
import type { Side } from "@codelens/git";
import { vendoredAmong } from "@codelens/git/paths";
import type { Facts } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import { baseName } from "../resolve/paths.js";
import { perObject } from "../resolve/per-object.js";
import { type Files, Snapshot } from "../resolve/snapshot.js";
import type { DifferingFile, FileStore, LoadedFile, Loading } from "./file-store.js";
import { depthsOf, slice } from "./slice.js";

/**
 * Runs a synchronous query over files that load asynchronously. A pass that asks for a file which is
 * not loaded gets nothing, and is run again once it is. So a query must have no side effects.
 */
export async function evaluate<P extends Pass, T>(
  start: (memo: Map<string, unknown>) => P,
  query: (pass: P) => T,
): Promise<T> {
  const memo = new Map<string, unknown>();
  // Many queries wait at once, so none keeps its pass while it does.
  const attempt = () => {
    const pass = start(memo);
    const result = query(pass);
    const { missing, store } = pass;
    return missing.size === 0 ? { result } : { missing, store };
  };
  for (;;) {
    const outcome = attempt();
    if (!outcome.missing) return outcome.result;
    await Promise.all(outcome.missing);
    outcome.store.signal?.throwIfAborted();
  }
}

/** Both sides of a change, as one pass of a query reads them. */
export class Pass {
  readonly missing = new Set<Promise<unknown>>();
  /** The files that it asked for and that could not be read or parsed, with the cause. */
  readonly faults = new Map<string, string>();
  readonly differing: readonly DifferingFile[];
  /** The files that hold each changed name, and so may define it. They are parsed in any case. */
  protected readonly holders = new Map<string, readonly string[]>();
  private readonly snapshots: Partial<Record<Side, Snapshot>> = {};

  constructor(
    readonly store: FileStore,
    private readonly memo: Map<string, unknown>,
  ) {
    this.differing = store.differing;
  }

  get old(): Snapshot {
    this.snapshots.old ??= new Snapshot(this.filesOf("old"));
    return this.snapshots.old;
  }

  get now(): Snapshot {
    this.snapshots.new ??= new Snapshot(this.filesOf("new"));
    return this.snapshots.new;
  }

  isChanged(path: string): boolean {
    return this.store.changed.has(path);
  }

  read(side: Side, path: string): LoadedFile {
    return this.take(this.store.read(side, path)) ?? {};
  }

  parse(side: Side, path: string): LoadedFile {
    return this.take(this.store.parse(side, path)) ?? {};
  }

  /** Several queries cut the same file, and reading its indentation is most of the work. */
  slice(text: string, wanted: readonly number[], alsoUsed: string[] = []): string {
    const depths = this.store.depths.get(text) ?? depthsOf(text);
    this.store.depths.set(text, depths);
    return slice(text, wanted, depths, alsoUsed);
  }

  parseExcerpt(path: string, excerpt: string): Facts | undefined {
    return this.take(this.store.parseExcerpt(path, excerpt));
  }

  /** For each word, the project's own files that hold it. By default, those in the changed languages. */
  filesWith(words: Iterable<string>, extensions?: readonly string[]): Map<string, string[]> {
    const hits = this.search(words, extensions ?? this.store.extensions);
    const isVendored = hits.length > 0 && this.vendored();
    if (!isVendored) return new Map();
    return new Map(hits.map(([word, all]) => [word, all.filter((path) => !isVendored(path))]));
  }

  /** For each word, the files that hold it, the project's own or not. */
  anyFilesWith(words: Iterable<string>, extensions: readonly string[]): Map<string, string[]> {
    return new Map(this.search(words, extensions));
  }

  /** Tells which files are copies of other projects. */
  vendored(): ((path: string) => boolean) | undefined {
    const paths = this.paths("new");
    return this.once("vendored", () => vendoredOf(paths));
  }

  /** Memoizes a slow step across passes. It gives nothing while any input so far is still loading. */
  once<T>(key: string, compute: () => T): T | undefined {
    if (this.missing.size > 0) return undefined;
    const value = this.keep(key, compute);
    if (this.missing.size === 0) return value;
    this.memo.delete(key);
    return undefined;
  }

  /** Memoizes a step that loads nothing. */
  keep<T>(key: string, compute: () => T): T {
    if (!this.memo.has(key)) this.memo.set(key, compute());
    return this.memo.get(key) as T;
  }

  private search(words: Iterable<string>, extensions: readonly string[]): [string, string[]][] {
    // A search is slow, so it waits until the words can no longer change.
    if (this.missing.size > 0) return [];
    return Array.from(words, (word) => [
      word,
      this.take(this.store.search(word, extensions)) ?? [],
    ]);
  }

  private take<T>({ done, value }: Loading<T>): T | undefined {
    if (value === undefined) this.missing.add(done);
    return value;
  }

  private paths(side: Side): string[] {
    return this.take(this.store.list())?.[side] ?? [];
  }

  /** `likely` are more files in which a global name may be defined. */
  filesOf(side: Side, likely: readonly string[] = []): Files {
    const paths = this.paths(side);
    const noted = (path: string, file: LoadedFile) => {
      if (file.fault) this.faults.set(path, file.fault);
      return file;
    };
    return {
      paths,
      languageOf,
      text: (path) => noted(path, this.read(side, path)).text,
      facts: (path) => noted(path, this.parse(side, path)).facts,
      // Where names are global, a class is in the file of its name, unless the change or a search shows it elsewhere.
      defining: (name) => [
        ...(byStem(paths).get(stemKey(name)) ?? []),
        ...(this.holders.get(name) ?? []),
      ],
      unindexed: [...this.store.changed, ...likely],
    };
  }
}

/** `OrderItem` may be in `order_item.rb`. A name in lower case is no class's, as a rule. */
const stemKey = (name: string) =>
  /^\p{Lu}/u.test(name) ? `^${name.replaceAll("_", "").toLowerCase()}` : name;

const vendoredOf = perObject(vendoredAmong);

const byStem = perObject((paths: readonly string[]) => {
  const stems = new Map<string, string[]>();
  for (const path of paths) {
    if (!languageOf(path)?.language.rules.hasGlobalNames) continue;
    // `Cart.Totals.cs` holds a part of `Cart`.
    const [stem = ""] = baseName(path).split(".");
    for (const key of new Set([stemKey(stem), stemKey(stem.toUpperCase())]))
      append(stems, key, path);
  }
  return stems;
});
