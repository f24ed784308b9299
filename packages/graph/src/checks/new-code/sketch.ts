import { groupBy } from "@codelens/findings/lists";
import type { Comparison } from "../../compare/comparison.js";
import { canSlice } from "../../compare/excerpts.js";
import { type Definition, type Facts, noFacts } from "../../facts/facts.js";
import { languageOf } from "../../languages/languages.js";
import { isCommentLine, type Language } from "../../resolve/language.js";
import type { DefiningLine } from "../../resolve/new-code-rules.js";
import { Snapshot } from "../../resolve/snapshot.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { type Homes, newFiles } from "./new-files.js";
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
export function sketchOf(
  comparison: Comparison,
  targets: Target[],
  words: ReadonlySet<string>,
  homes: Homes,
) {
  const files = newFiles(comparison, homes);
  const whole = comparison.wholeFacts();
  const byPath = new Map(targets.map((target) => [target.change.path, target]));
  const opened = new Map<string, Facts | undefined>();

  function factsOf(path: string): Facts | undefined {
    const [text, language] = [files.text(path), languageOf(path)?.language];
    if (text === undefined || !language) return undefined;
    const target = byPath.get(path);
    const linesOf = (wanted: Iterable<string>) => {
      const index = comparison.keep(`definitions ${path}`, () => definitionLines(text, language));
      return [...wanted]
        .flatMap((word) => index.get(word) ?? [])
        .flatMap(({ line, owner }) => (owner === undefined || words.has(owner) ? line : []));
    };
    // All the files of a package are asked for, and few of them matter.
    if (!target && language.rules.sharesFolder && linesOf(words).length === 0) return noFacts();
    if (text.length < MIN_CHARS_TO_CUT || !canSlice(path)) return files.facts(path);

    const excerpt = comparison.keep(`sketch ${words.size} ${path}`, () => {
      if (!target) return comparison.slice(text, linesOf(words));
      const { lines, heads } = ownLines(target, text);
      return comparison.slice(text, [...lines, ...linesOf([...words, ...heads])]);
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

/** The lines to check, the free names that they need, and the lines above them that may bind those. */
function ownLines({ lines: added, names, change }: Target, text: string) {
  const { after, language } = change;
  const free = after ? freeNamesIn(after) : [];
  const lines = new Set([
    ...added,
    ...free.flatMap(([, , [name = ""], at]) => (names.has(name) ? at : [])),
  ]);
  const spans = ({ startLine, endLine }: Definition) =>
    [...lines].some((line) => startLine <= line && line <= endLine);
  const headings = new Set(
    after?.outline.definitions.filter(spans).map(({ startLine }) => startLine),
  );
  const heads = new Set(
    free.flatMap(([, , [name = ""], at]) =>
      at.some((line) => lines.has(line) || headings.has(line)) &&
      !language.references?.isBuiltIn(name)
        ? name
        : [],
    ),
  );
  const all = text.split("\n");
  for (const line of [...lines]) {
    const unseen = new Set(wordsIn(all[line - 1] ?? "").filter((word) => heads.has(word)));
    for (let at = line - 1; unseen.size > 0 && at > Math.max(0, line - MAX_LINES_ABOVE); at--) {
      const above = all[at - 1] ?? "";
      if ([...unseen].some((name) => above.includes(name) && assigns(above, name))) lines.add(at);
      if (/^\w/.test(above)) break;
    }
  }
  return { lines, heads };
}

/** Whether a name stands to the left of a `=` or a type, where a variable is declared or given a value. */
const assigns = (line: string, name: string) =>
  new RegExp(`${wordPattern(name)}(?:[\\w, )}\\]]*:?=[^=]|\\??: | \\*?\\w|;)`).test(line);

/** For each word of a file, the lines that may define it. A definition is less indented than its uses. */
function definitionLines(text: string, language: Language): Map<string, DefiningLine[]> {
  const lines = text.split("\n");
  const listed = language.references?.newCode?.definitionsIn?.(lines);
  if (listed) return groupBy(listed, ({ name }) => name);
  const found = new Map<string, DefiningLine[]>();
  const depths = new Map<string, number>();
  lines.forEach((line, at) => {
    const depth = line.search(/\S/);
    for (const name of isCommentLine(language, line) ? [] : wordsIn(line)) {
      const least = depths.get(name) ?? Infinity;
      if (depth < least) found.set(name, []);
      if (depth <= least) depths.set(name, depth);
      const own = found.get(name) ?? [];
      if (depth <= least && own.length < MAX_LINES_OF_WORD) own.push({ name, line: at + 1 });
    }
  });
  return found;
}
