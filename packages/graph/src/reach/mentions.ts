import type { Change } from "@codelens/git";
import { vendoredIn } from "@codelens/git/files";
import { extensionsSharingNames } from "../languages/languages.js";
import { append } from "../resolve/multimap.js";
import { isLeftOut } from "../text/file-kinds.js";

const MAX_HITS = 20_000;
/** A word with more hits says little about any one definition. */
const MAX_HITS_OF_WORD = 2000;

export type SearchableTree = NonNullable<Change["tree"]>;

export interface Mention {
  path: string;
  line: number;
}

/** Where names stand in the new side of a change. Each is searched for once. */
export class Mentions {
  /** The names with too many hits to follow. */
  readonly tooCommon = new Set<string>();
  private readonly found = new Map<string, Mention[]>();
  private readonly extensions: string[];

  /** Searches the languages of `paths`, and those that share their names. */
  constructor(
    private readonly tree: SearchableTree,
    paths: string[],
    private readonly signal?: AbortSignal,
  ) {
    this.extensions = extensionsSharingNames(paths);
  }

  /** `undefined` for a name that was not searched for, or is too common. */
  of(name: string): Mention[] | undefined {
    return this.found.get(name);
  }

  async search(names: Iterable<string>, mayRepeat = true): Promise<void> {
    const words = [...new Set(names)].filter(
      (name) => /^[\w$]+$/.test(name) && !this.found.has(name) && !this.tooCommon.has(name),
    );
    const { extensions, signal } = this;
    const hits = await this.tree.find(words, {
      extensions,
      wholeWords: true,
      limit: MAX_HITS,
      signal,
    });
    const byWord = new Map<string, Mention[]>();
    for (const { text, ...place } of hits) append(byWord, text, place);
    for (const [word, places] of byWord)
      if (places.length > MAX_HITS_OF_WORD) this.tooCommon.add(word);
    const rest = words.filter((word) => !this.tooCommon.has(word));
    if (hits.length < MAX_HITS) {
      const isVendored = await vendoredIn(
        { files: [], tree: this.tree },
        hits.map(({ path }) => path),
      );
      for (const word of rest)
        this.found.set(
          word,
          byWord.get(word)?.filter(({ path }) => !isLeftOut(path) && !isVendored(path)) ?? [],
        );
    } else if (mayRepeat && rest.length < words.length) await this.search(rest, false);
    else for (const word of rest) this.tooCommon.add(word);
  }
}
