import { partitionPoint } from "@codelens/findings/lists";
import type { Side } from "@codelens/git";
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

/** One side of a file of any kind, read without a grammar. */
export class Source {
  readonly medium: Medium;
  private zones?: Uint8Array;
  private starts?: number[];

  constructor(
    readonly side: Side,
    readonly path: string,
    readonly text: string,
  ) {
    this.medium = mediumOf(path);
  }

  /** Where any of the words stands whole, outside comments. */
  mentionsOf(words: readonly string[]): Mention[] {
    const longestFirst = words.toSorted((a, b) => b.length - a.length).map(escaped);
    return this.matches(new RegExp(`(?<!\\w)(?:${longestFirst.join("|")})(?!\\w)`, "g"));
  }

  /** Where a global pattern matches outside comments. With a group, that is the word, and has to end the match. */
  matches(pattern: RegExp): Mention[] {
    return Array.from(this.text.matchAll(pattern), ({ 0: all, 1: word = all, index }) =>
      this.mentionAt(index + all.length - word.length, word),
    ).filter(({ zone }) => zone !== "comment");
  }

  /** Without the last line's end. */
  linesBetween(first: number, last: number): string {
    const starts = this.lineStarts();
    return this.text.slice(starts[first - 1], starts[last]).replace(/\r?\n$/, "");
  }

  private lineStarts(): number[] {
    this.starts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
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
