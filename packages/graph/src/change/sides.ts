import type { Change, Side } from "@codelens/git";
import type { Facts } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import type { ParsePool } from "../parse/pool.js";
import { Evaluator } from "../resolve/evaluator.js";
import { Project, type Tree } from "../resolve/project.js";
import { isBundle, isMinified } from "../text/file-kinds.js";
import { excerptOf } from "./excerpt.js";

/** Beyond this much code, a review stops following names and says so. */
const MAX_PARSED_CHARS = { changed: 64_000_000, other: 64_000_000 };

const NO_ROOM = "the change reaches more code than a review parses. Review fewer files at a time";
const FAULTS: Partial<Record<NonNullable<Facts["issue"]>, string>> = {
  "too-large": "a file is too large to parse. List it under `ignore` if it is generated",
  "parser-crash": "the parser crashed on a file, or took too long",
  "no-grammar": "a grammar did not load. Install CodeLens again",
};

/** Both sides of a change, read and parsed only as far as they are asked about. */
export class Sides {
  /** Whether something that was asked for went unread. */
  isCut = false;
  private readonly texts = new Map<string, string | undefined>();
  private readonly parsed = new Map<string, Facts | undefined>();
  private readonly faults = new Map<string, string>();
  private readonly wanted = new Map<string, { side: Side; path: string; needsFacts: boolean }>();
  private readonly changed: Set<string | undefined>;
  private ownExcerpts?: Sides;
  private readonly room = { ...MAX_PARSED_CHARS };

  constructor(
    private readonly change: Change,
    private readonly pool: ParsePool,
    private readonly signal?: AbortSignal,
  ) {
    this.changed = new Set([
      ...change.files.flatMap(({ path, oldPath }) => [path, oldPath]),
      ...(change.elsewhere ?? []).map(({ path }) => path),
    ]);
  }

  isChanged(path: string): boolean {
    return this.changed.has(path);
  }

  /** `undefined` until it is loaded, for which it is then noted. */
  text(side: Side, path: string): string | undefined {
    const key = this.keyOf(side, path);
    if (!this.texts.has(key) && !this.wanted.has(key))
      this.wanted.set(key, { side, path, needsFacts: false });
    return this.texts.get(key);
  }

  facts(side: Side, path: string): Facts | undefined {
    const key = this.keyOf(side, path);
    if (!this.parsed.has(key)) this.wanted.set(key, { side, path, needsFacts: true });
    return this.parsed.get(key);
  }

  /** Why a file that was asked for could not be read or parsed at all. */
  faultOf(side: Side, path: string): string | undefined {
    return this.faults.get(this.keyOf(side, path));
  }

  /** Whether the parser passed over some of a loaded file, or over all of a minified one. */
  isPartlyParsed(side: Side, path: string): boolean {
    const key = this.keyOf(side, path);
    const wasPassedOver = this.parsed.has(key) && !this.parsed.get(key) && this.texts.get(key);
    return Boolean(wasPassedOver) || this.parsed.get(key)?.issue === "syntax-error";
  }

  /** The files outside the change that have a fault. Any of them may have stood between a use and its definition. */
  faultyElsewhere(): [Side, string][] {
    const paths = [...this.faults.keys()].map((key) => key.slice(key.indexOf(" ") + 1));
    return paths.filter((path) => !this.isChanged(path)).map((path) => ["new", path]);
  }

  /** Runs `work` again and again, until it asks for nothing that is not loaded. */
  async settle<T>(work: () => T): Promise<T> {
    for (;;) {
      const result = work();
      if (this.wanted.size === 0) return result;
      await this.load();
    }
  }

  /** The changed files whose text is loaded, cut down to the parts that changed. */
  excerpts(): Sides {
    const { change, pool, signal } = this;
    const byPath = new Map(change.files.map((file) => [file.path, file]));
    const read: Change["read"] = async (side, paths) =>
      new Map(
        paths.flatMap((path) => {
          const [file, text] = [byPath.get(path), this.texts.get(this.keyOf(side, path))];
          return file && text ? [[path, { text: excerptOf(file, side, text) }]] : [];
        }),
      );
    this.ownExcerpts ??= new Sides({ ...change, read }, pool, signal);
    return this.ownExcerpts;
  }

  /** `defining` is for the languages that find a name in whichever file. */
  evaluator(side: Side, paths: string[], defining: Tree["defining"] = () => []): Evaluator {
    const outline = (path: string) => this.facts(side, path)?.outline;
    return new Evaluator(
      new Project({ paths, languageOf, outline, text: (path) => this.text(side, path), defining }),
    );
  }

  private keyOf(side: Side, path: string): string {
    return side === "old" && this.isChanged(path) ? `old ${path}` : `new ${path}`;
  }

  private async load(): Promise<void> {
    const wanted = [...this.wanted];
    this.wanted.clear();
    const reading = (["old", "new"] as const).map(async (side) => {
      const own = wanted.filter(([key]) => key.startsWith(side) && !this.texts.has(key));
      const contents = await this.change.read(
        side,
        own.map(([, { path }]) => path),
        this.signal,
      );
      for (const [key, { path }] of own) {
        const content = contents.get(path);
        // What a symlink leads to is read under its own name.
        if (
          content &&
          "unreadable" in content &&
          languageOf(path) &&
          !/symlink/.test(content.unreadable)
        )
          this.faults.set(key, `a file was not read, as ${content.unreadable}`);
        this.texts.set(
          key,
          content && "text" in content ? content.text.replace(/^\uFEFF/, "") : undefined,
        );
      }
    });
    await Promise.all(reading);
    await Promise.all(
      wanted.map(
        async ([key, { path, needsFacts }]) =>
          needsFacts && this.parsed.set(key, await this.parse(key, path)),
      ),
    );
    this.signal?.throwIfAborted();
  }

  private async parse(key: string, path: string): Promise<Facts | undefined> {
    const text = this.texts.get(key);
    if (text === undefined || isMinified(path, text) || isBundle(text)) return undefined;
    const kind = this.isChanged(path) ? "changed" : "other";
    this.room[kind] -= text.length;
    if (this.room[kind] < 0) {
      this.isCut = true;
      this.faults.set(key, NO_ROOM);
      return undefined;
    }
    const { outline, uses, unbound, issue } = await this.pool.parse({
      path,
      text,
      withShapes: true,
    });
    const fault = issue && FAULTS[issue];
    if (fault) this.faults.set(key, fault);
    return { outline: JSON.parse(outline), uses: JSON.parse(uses), unbound, issue };
  }
}
