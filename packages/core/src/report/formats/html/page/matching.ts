import { all } from "./elements.js";
import type { Query } from "./query.js";

/** The pieces of text that a search reads and goes to. None holds another. */
export const PASSAGES = "h3, h4, p, .facts > li, .row > code, .line";

/** What a query and the other filters leave of one file. */
export interface Outcome {
  /** Whether its path or its diff matches, whatever its problems do. */
  matches: boolean;
  /** The problems and effects that match. */
  comments: Set<HTMLElement>;
  /** The places that match, of a problem whose own words do not. */
  sites: Map<HTMLElement, HTMLElement[]>;
}

const texts = new WeakMap<Element, string>();

function textOf(element: Element, passages: string): string {
  let text = texts.get(element);
  if (text === undefined) {
    const pieces = all(passages, element).map((passage) => passage.textContent);
    text = pieces.join("\n").toLowerCase();
    texts.set(element, text);
  }
  return text;
}

/** Its path, then any that it had before. */
export const pathsOf = ({ dataset: { path, oldPath } }: HTMLElement) =>
  [path, oldPath].flatMap((each) => each?.toLowerCase() ?? []);

const lacking = (words: string[], text: () => string) =>
  words.filter((word) => !text().includes(word));

/** `listed` has the paths of the files that have a part of the page. */
export function matchFile(file: HTMLElement, query: Query, listed: ReadonlySet<string>): Outcome {
  const isNamed = (element: HTMLElement) =>
    !query.paths || pathsOf(element).some((path) => query.paths?.has(path));
  // Any other file is seen only where a problem quotes it.
  const isQuoteOfNamed = (quote: HTMLElement) =>
    isNamed(quote) && !pathsOf(quote).some((path) => listed.has(path));
  const words = lacking(query.words, () => pathsOf(file).join("\n"));
  const outcome: Outcome = {
    matches:
      isNamed(file) &&
      lacking(words, () => textOf(file, ":scope > .note, :scope > .code > .row")).length === 0,
    comments: new Set(),
    sites: new Map(),
  };
  for (const comment of all(".finding, .effect", file)) {
    const rest = lacking(words, () => textOf(comment, `:is(${PASSAGES}):not(.site *)`));
    const isOwn = isNamed(file) || all(".evidence > li", comment).some(isQuoteOfNamed);
    if (isOwn && rest.length === 0) {
      outcome.comments.add(comment);
      continue;
    }
    const sites = all(".site", comment).filter(
      (site) =>
        (isOwn || isQuoteOfNamed(site)) && lacking(rest, () => textOf(site, PASSAGES)).length === 0,
    );
    if (sites.length === 0) continue;
    outcome.comments.add(comment);
    outcome.sites.set(comment, sites);
  }
  return outcome;
}

const isLeft = (element: Element) => !element.closest("[hidden]");

/** Where a query leads among the files that it leaves, in the page's order. */
export function findMatches(files: HTMLElement[], query: Query): HTMLElement[] {
  const { words, paths, line } = query;
  if (paths && line !== undefined) return findLine(files, paths, line);
  if (words.length === 0) return paths ? files.flatMap((file) => namedParts(file, paths)) : [];
  return files.flatMap((file) => {
    const passages = all(PASSAGES, file).flatMap((passage) => {
      const text = passage.textContent.toLowerCase();
      const score = words.filter((word) => text.includes(word)).length;
      return score > 0 && isLeft(passage) ? { passage, score } : [];
    });
    // Where some passage has all the words, one with just a common word of them is noise.
    const best = passages.reduce((most, { score }) => Math.max(most, score), 0);
    return passages.filter(({ score }) => score === best).map(({ passage }) => passage);
  });
}

function namedParts(file: HTMLElement, paths: Set<string>): HTMLElement[] {
  const isNamed = (part: HTMLElement) => pathsOf(part).some((path) => paths.has(path));
  return isNamed(file) ? [file] : all("[data-path]", file).filter((q) => isNamed(q) && isLeft(q));
}

/** The line's number on the side that `paths` means: an old name or a deleted file counts in the old version. */
export function lineOf(element: HTMLElement, paths: Set<string>): number {
  const { line, old, new: fresh } = element.dataset;
  const owner = element.closest("[data-path]") as HTMLElement;
  const isOld = !paths.has(pathsOf(owner)[0] ?? "") || "deleted" in owner.dataset;
  return Number(line ?? (isOld ? old : owner.matches(".file") ? fresh : (fresh ?? old)));
}

/** That line wherever the page shows it, or else the nearest that it shows. */
function findLine(files: HTMLElement[], paths: Set<string>, line: number): HTMLElement[] {
  const parts = files.flatMap((file) => namedParts(file, paths));
  const lines = parts
    .flatMap((part) =>
      part.matches(".site")
        ? part
        : all(".row:not(.fix *)", part).filter((row) => row.closest("[data-path]") === part),
    )
    .filter(isLeft)
    .map((element) => ({ element, distance: Math.abs(lineOf(element, paths) - line) }))
    .filter(({ distance }) => !Number.isNaN(distance))
    .sort((a, b) => a.distance - b.distance);
  const exact = lines.filter(({ distance }) => distance === 0);
  const found = (exact.length > 0 ? exact : lines.slice(0, 1)).map(({ element }) => element);
  return found.length > 0 ? found : parts;
}
