import type { Facts } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import { Snapshot } from "../resolve/snapshot.js";
import type { Pass } from "./pass.js";

/** Blocks are told by their indentation, which says nothing about markup. */
export const canSlice = (path: string) => !languageOf(path)?.dialect.translate;

interface ExcerptOptions {
  /** The memo key, unique to these options within a query. */
  key: string;
  /** The lines of a file that matter. Without this, files are parsed whole. */
  linesOf?(path: string, text: string): number[];
  /** Facts to use as they are. */
  known: ReadonlyMap<string, Facts>;
  /** The files that come first, since there may not be room for all. */
  first?: readonly string[];
  maxChars: number;
}

/** The new side, of which only the parts that matter are parsed. */
export function excerpted(
  pass: Pass,
  { key, linesOf, known, first = [], maxChars }: ExcerptOptions,
): Snapshot {
  const admitted = new Map<string, string | undefined>();
  let room = maxChars;
  const cut = (path: string, text: string) => {
    const excerpt = linesOf && canSlice(path) ? pass.slice(text, linesOf(path, text)) : text;
    return { excerpt, size: excerpt.replace(/\s+/g, " ").length };
  };
  const admit = (path: string) => {
    if (admitted.has(path) || known.has(path)) return admitted.get(path);
    const { text } = room > 0 ? pass.read("new", path) : {};
    const part =
      text === undefined ? undefined : pass.keep(`${key} ${path}`, () => cut(path, text));
    const fits = part !== undefined && part.size <= room;
    snapshot.isCut ||= room <= 0 || (part !== undefined && !fits);
    if (fits) room -= part.size;
    return admitted.set(path, fits ? part.excerpt : undefined).get(path);
  };
  const snapshot = new Snapshot({
    ...pass.filesOf("new", first),
    text: (path) => pass.read("new", path).text,
    facts: (path) => {
      const excerpt = admit(path);
      return excerpt === undefined ? known.get(path) : pass.parseExcerpt(path, excerpt);
    },
  });
  for (const path of first) admit(path);
  return snapshot;
}
