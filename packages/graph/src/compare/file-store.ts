import type { Change, ChangedFile, FileContent, Side } from "@codelens/git";
import DataLoader from "dataloader";
import type { Facts } from "../facts/facts.js";
import { isBundle, isMinified } from "../facts/file-kinds.js";
import { extensionsSharingNames, languageOf } from "../languages/languages.js";
import { compactText, READY_CHARS } from "./compact.js";
import { FEWER_FILES, LIMITS } from "./limits.js";
import type { ParseCache } from "./parse-cache.js";

export const NO_ROOM = `the change reaches more code than a review parses. ${FEWER_FILES}`;

const FAULTS: Partial<Record<NonNullable<Facts["issue"]>, string>> = {
  "too-large": "a file is too large to parse. List it under `ignore` if it is generated.",
  "parser-crash": "the parser crashed on a file, or took too long.",
  "no-grammar": "a grammar did not load. Install CodeLens again.",
};

/** A promise whose value can be read once it has arrived. */
export interface Loading<T> {
  done: Promise<T>;
  value?: T;
}

export interface LoadedFile {
  text?: string;
  facts?: Facts;
  isMinified?: boolean;
  /** Why it could not be read or parsed at all. */
  fault?: string;
}

/** A changed file. One outside the reviewed paths has no more than its path and status. */
export type DifferingFile = Pick<ChangedFile, "path" | "status"> & Partial<ChangedFile>;

export type Request =
  | [kind: "read", side: Side, path: string]
  | [kind: "list"]
  | [kind: "search", word: string, extensions: readonly string[]];

/** Reads, parses, lists and searches both sides of a change. Each is done once, and in batches. */
export class FileStore {
  readonly differing: DifferingFile[];
  /** Their paths on both sides. */
  readonly changed: ReadonlySet<string>;
  /** Of the files that can use a name from one of them. */
  readonly extensions: readonly string[];
  /** The indentation of each text that was cut. */
  readonly depths = new Map<string, number[]>();
  /** All that was asked of the repository. */
  readonly requests: Request[] = [];
  private readonly loading = new Map<string, Loading<unknown>>();
  private readonly readers: Record<Side, DataLoader<string, FileContent | undefined>>;
  private readonly searches = new Map<string, DataLoader<string, string[]>>();
  private readonly room = {
    changed: LIMITS.parsedChars,
    other: LIMITS.parsedChars,
    hits: LIMITS.comparedChars,
    ready: READY_CHARS,
  };
  private readonly admitted = new Set<string>();

  constructor(
    readonly change: Change,
    private readonly parser: ParseCache,
    readonly signal?: AbortSignal,
  ) {
    this.differing = [...change.files, ...(change.elsewhere ?? [])];
    this.changed = new Set(this.differing.flatMap(({ path, oldPath = path }) => [path, oldPath]));
    this.extensions = extensionsSharingNames([...this.changed]);
    const readerOf = (side: Side) =>
      new DataLoader(
        async (paths: readonly string[]) => {
          const contents = await change.read(side, paths, signal);
          return paths.map((path) => contents.get(path));
        },
        { cache: false },
      );
    this.readers = { old: readerOf("old"), new: readerOf("new") };
  }

  read(wanted: Side, path: string): Loading<LoadedFile> {
    const side = this.changed.has(path) ? wanted : "new";
    return this.load(`read ${side} ${path}`, async () => {
      this.requests.push(["read", side, path]);
      const content = await this.readers[side].load(path);
      if (!content) return {};
      if ("text" in content) return this.kept(path, content.text.replace(/^\uFEFF/, ""));
      // What a symlink leads to is read under its own name.
      const isFault = languageOf(path) && !/symlink/.test(content.unreadable);
      return isFault ? { fault: `a file was not read, as ${content.unreadable}.` } : {};
    });
  }

  parse(wanted: Side, path: string): Loading<LoadedFile> {
    const side = this.changed.has(path) ? wanted : "new";
    return this.load(`parse ${side} ${path}`, async () => {
      const { text, fault } = await this.read(side, path).done;
      if (text === undefined) return { fault };
      if (isMinified(path, text) || isBundle(text)) return { isMinified: true };
      const kind = this.changed.has(path) ? "changed" : "other";
      this.room[kind] -= text.length;
      if (this.room[kind] < 0) return { fault: NO_ROOM };
      const facts = await this.parser.parse(path, text);
      return { facts, fault: facts.issue && FAULTS[facts.issue] };
    });
  }

  /** Whether a search's hit may be parsed. All searches share one limit, so that imports still have room. */
  admit(path: string, chars: number): boolean {
    if (this.changed.has(path) || this.admitted.has(path)) return true;
    if (chars > this.room.hits) return false;
    this.room.hits -= chars;
    this.admitted.add(path);
    return true;
  }

  parseExcerpt(path: string, excerpt: string): Loading<Facts> {
    return this.load(`excerpt ${path}\0${excerpt}`, () => this.parser.parse(path, excerpt));
  }

  /** All the files of each side. */
  list(): Loading<Record<Side, string[]>> {
    return this.load("list", async () => {
      this.requests.push(["list"]);
      const listed = (await this.change.tree?.list(this.signal)) ?? [];
      const gone = new Set<string>();
      const added = new Set<string>();
      for (const { path, oldPath = path, status } of this.differing) {
        if (status === "deleted" || status === "renamed") gone.add(oldPath);
        if (status === "added" || status === "renamed") added.add(path);
      }
      if (gone.size + added.size === 0) return { old: listed, new: listed };
      const now = [...new Set([...listed.filter((path) => !gone.has(path)), ...added])];
      return { old: [...now.filter((path) => !added.has(path)), ...gone], new: now };
    });
  }

  /** The files of the new side that hold a word. */
  search(word: string, extensions: readonly string[]): Loading<string[]> {
    const key = `search ${extensions}`;
    const search =
      this.searches.get(key) ??
      new DataLoader(async (words: readonly string[]) => {
        const found = await this.change.tree?.search(words, extensions, this.signal);
        return words.map((each) => found?.get(each) ?? []);
      });
    this.searches.set(key, search);
    return this.load(`${key} ${word}`, () => {
      this.requests.push(["search", word, extensions]);
      return search.load(word);
    });
  }

  /** What a request gives, as a text to compare. */
  async answer(request: Request): Promise<string> {
    if (request[0] === "list") return (await this.list().done).new.join("\0");
    if (request[0] === "search") return (await this.search(request[1], request[2]).done).join("\0");
    const { text, fault } = await this.read(request[1], request[2]).done;
    return text === undefined ? `-${fault}` : `+${text}`;
  }

  /** The changed files are read most, by every check. */
  private kept(path: string, text: string): LoadedFile {
    if (this.changed.has(path)) return { text };
    this.room.ready -= text.length;
    return this.room.ready < 0 ? compactText(text) : { text };
  }

  private load<T>(key: string, work: () => Promise<T>): Loading<T> {
    const known = this.loading.get(key);
    if (known) return known as Loading<T>;
    const loading: Loading<T> = { done: work().then((value) => (loading.value = value)) };
    // Whoever waits for it gets the error. Nobody may be waiting any more.
    loading.done.catch(() => {});
    this.loading.set(key, loading);
    return loading;
  }
}
