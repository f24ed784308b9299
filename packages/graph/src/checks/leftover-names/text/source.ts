import { partitionPoint } from "@codelens/findings/lists";
import type { Side } from "@codelens/git";
import { lineStartsOf } from "../../../compare/line-starts.js";
import type { Pass } from "../../../compare/pass.js";
import { escaped } from "../../../resolve/word-pattern.js";
import { type Medium, mediumOf, ZONES, type Zone, zonesOf } from "./zones.js";

/** How much of its line a mention keeps on each side. */
const NEAR = 200;

/** One place where a name stands. */
export interface Mention {
  source: Source;
  word: string;
  line: number;
  /** Counts from 0. */
  column: number;
  before: string;
  after: string;
  zone: Zone;
}

type Span = [start: number, end?: number];

/** One side of a file of any kind, read without a grammar. */
export class Source {
  readonly medium: Medium;
  /** Itself, unless it came from `within`. */
  whole: Source = this;
  private zones?: Uint8Array;
  private starts?: number[];
  private spans: Span[] = [[0]];

  constructor(
    readonly side: Side,
    readonly path: string,
    readonly text: string,
  ) {
    this.medium = mediumOf(path);
  }

  /** The same file, in which `matches` searches only these ranges of lines. */
  within(ranges: [first: number, last: number][]): Source {
    const starts = this.lineStarts();
    const part = new Source(this.side, this.path, this.text);
    part.spans = ranges.map(([first, last]) => [starts[first - 1] ?? 0, starts[last]]);
    part.whole = this;
    return part;
  }

  /** Where any of the words stands whole, outside comments. */
  mentionsOf(words: readonly string[]): Mention[] {
    const longestFirst = words.toSorted((a, b) => b.length - a.length).map(escaped);
    return this.matches(new RegExp(`(?<!\\w)(?:${longestFirst.join("|")})(?!\\w)`, "g"));
  }

  /** Where a global pattern matches outside comments. With a group, that is the word, and has to end the match. */
  matches(pattern: RegExp): Mention[] {
    const matchesIn = ([start, end]: Span) =>
      Array.from(
        this.text.slice(start, end).matchAll(pattern),
        ({ 0: all, 1: word = all, index }) =>
          this.whole.mentionAt(start + index + all.length - word.length, word),
      );
    return this.spans.flatMap(matchesIn).filter(({ zone }) => zone !== "comment");
  }

  /** Without the last line's end. */
  linesBetween(first: number, last: number): string {
    const starts = this.whole.lineStarts();
    return this.text.slice(starts[first - 1], starts[last]).replace(/\r?\n$/, "");
  }

  private lineStarts(): number[] {
    this.starts ??= lineStartsOf(this.text);
    return this.starts;
  }

  private mentionAt(offset: number, word: string): Mention {
    const { text } = this;
    this.zones ??= zonesOf(text, this.medium);
    const starts = this.lineStarts();
    const line = partitionPoint(starts, (start) => start <= offset);
    const [start = 0, next = text.length + 1] = starts.slice(line - 1, line + 1);
    const end = offset + word.length;
    return {
      source: this,
      word,
      line,
      column: offset - start,
      before: text.slice(Math.max(start, offset - NEAR), offset),
      after: text.slice(end, Math.min(next - 1, end + NEAR)).replace(/\r$/, ""),
      zone: ZONES[this.zones[offset] ?? 0] ?? "plain",
    };
  }
}

/** A file that is not text, or is still loading, reads as empty. */
export function openSource(pass: Pass, side: Side, path: string): Source {
  const { text } = pass.read(side, path);
  return text === undefined
    ? new Source(side, path, "")
    : pass.keep(`source ${side} ${path}`, () => new Source(side, path, text));
}
