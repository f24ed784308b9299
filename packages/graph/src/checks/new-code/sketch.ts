import type { Comparison } from "../../compare/comparison.js";
import { canSlice, slice } from "../../compare/excerpts.js";
import { type Facts, noFacts } from "../../facts/facts.js";
import { languageOf } from "../../languages/languages.js";
import { isCommentLine, type Language } from "../../resolve/language.js";
import { Snapshot } from "../../resolve/snapshot.js";
import { hasWord } from "../../resolve/word-pattern.js";
import { newFiles } from "./new-files.js";
import { freeNamesIn, type Target } from "./new-uses.js";

/** A smaller file is parsed whole, which is done once however many sketches ask for it. */
const MIN_CHARS_TO_CUT = 3000;
/** Enough for the overloads of a method, or the members of one name in several types. */
const MAX_LINES_OF_WORD = 12;
/** How far above its use a local variable is looked for. */
const MAX_LINES_ABOVE = 300;

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

/**
 * The new side with only the definitions of `words`, and the changed code. It shows cheaply that a use
 * is sound, and never that one is wrong. `opened` collects the files that were asked for.
 */
export function sketchOf(comparison: Comparison, targets: Target[], words: ReadonlySet<string>) {
  const files = newFiles(comparison);
  const whole = comparison.wholeFacts();
  const byPath = new Map(targets.map((target) => [target.change.path, target]));
  const opened = new Map<string, Facts | undefined>();

  function factsOf(path: string): Facts | undefined {
    const [text, language] = [files.text(path), languageOf(path)?.language];
    if (text === undefined || !language) return undefined;
    const target = byPath.get(path);
    const index = () =>
      comparison.keep(`definitions ${path}`, () => definitionLines(text, language));
    const linesOf = (some: Iterable<string>) =>
      [...some].flatMap((word) => index().get(word) ?? []);
    // All the files of a package are asked for, and few of them matter.
    if (!target && language.rules.sharesFolder && linesOf(words).length === 0) return noFacts();
    if (text.length < MIN_CHARS_TO_CUT || !canSlice(path)) return files.facts(path);

    const excerpt = comparison.keep(`sketch ${words.size} ${path}`, () => {
      const { after } = target?.change ?? {};
      const free = new Set(after && freeNamesIn(after).flatMap(([, , chain]) => chain));
      const lines = [
        ...linesOf(words),
        ...linesOf(free),
        ...(target ? ownLines(target, text, free) : []),
      ];
      return slice(text, lines, target ? "all" : "used");
    });
    const facts = comparison.parseExcerpt(path, excerpt);
    return facts?.issue ? files.facts(path) : facts;
  }

  const facts = (path: string) => {
    if (!opened.has(path)) opened.set(path, whole.get(path) ?? factsOf(path));
    return opened.get(path);
  };
  return { now: new Snapshot({ ...files, facts }), opened };
}

/** The added lines, and those above them that may bind a name which they use. */
function ownLines({ added, change }: Target, text: string, free: ReadonlySet<string>): number[] {
  const lines = text.split("\n");
  const names = [...free].filter((name) => !change.language.references?.isBuiltIn(name));
  const wanted = new Set(added);
  let seenUpTo = 0;
  for (const line of added) {
    for (let at = line - 1; at > Math.max(seenUpTo, line - MAX_LINES_ABOVE); at--) {
      const above = lines[at - 1] ?? "";
      if (names.some((name) => hasWord(above, name))) wanted.add(at);
      if (/^\w/.test(above)) break;
    }
    seenUpTo = line;
  }
  return [...wanted];
}

/** For each word of a file, the lines that may define it. A definition is less indented than its uses. */
function definitionLines(text: string, language: Language): Map<string, number[]> {
  const pattern = language.references?.newCode?.definitions;
  const found = new Map<string, number[]>();
  const depths = new Map<string, number>();
  text.split("\n").forEach((line, at) => {
    const names = pattern ? (pattern.exec(line)?.slice(1, 2) ?? []) : wordsIn(line);
    if (names.length === 0 || isCommentLine(language, line)) return;
    const depth = pattern ? 0 : line.search(/\S/);
    for (const name of names) {
      const least = depths.get(name) ?? Infinity;
      const lines = found.get(name) ?? [];
      if (depth < least) {
        depths.set(name, depth);
        found.set(name, [at + 1]);
      } else if (depth === least && lines.length < MAX_LINES_OF_WORD) lines.push(at + 1);
    }
  });
  return found;
}
