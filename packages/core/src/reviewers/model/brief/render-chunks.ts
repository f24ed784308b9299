import { renderListing, surroundingLines } from "../context/listing.js";
import type { Snippet } from "../context/snippets.js";
import { sizeOf } from "./bundles.js";
import type { Chunk } from "./chunks.js";

/** Listings may grow to this multiple of the changed hunks, which leaves room for the instructions. */
const GROWTH = 1.55;
/** What a small change may get, whatever its size. */
const MIN_CONTEXT_BYTES = 40_000;

/** The most context that is worth its cost for a whole change. */
export function contextAllowance(chunks: readonly Chunk[]): number {
  const diffBytes = chunks.reduce((sum, chunk) => sum + chunk.diffBytes, 0);
  return Math.max(MIN_CONTEXT_BYTES, GROWTH * diffBytes - sizeOf(chunks));
}

const bytesOf = (texts: string[]) => Buffer.byteLength(texts.join("\n"));

/** The chunks' listings and then their related code, with at most `allowance` bytes of context. */
export function renderChunks(
  chunks: readonly Chunk[],
  allowance: number,
): { texts: string[]; snippets: Snippet[] } {
  // An equal share each: a one-line change needs its function as much as a long one does.
  const list = (bytes: number) =>
    chunks.map(
      ({ heading, source, lines, reported }) =>
        heading +
        renderListing(source, lines, surroundingLines(source, lines, bytes / chunks.length)) +
        reported,
    );
  if (allowance <= 0 || chunks.every(({ snippets }) => snippets.length === 0))
    return { texts: list(allowance), snippets: [] };

  // The enclosing functions get up to half first, and then whatever the related code leaves.
  const claimed = bytesOf(list(allowance / 2)) - bytesOf(list(0));
  const snippets = relatedWithin(chunks, allowance - claimed);
  const related = snippets.map(({ text }) => text);
  return { texts: [...list(allowance - bytesOf(related)), ...related], snippets };
}

/** Each chunk's best snippet, then each one's second, less those that the listings show. */
export function relatedWithin(
  chunks: readonly Pick<Chunk, "path" | "lines" | "snippets">[],
  bytes: number,
): Snippet[] {
  const files = new Set(chunks.flatMap(({ snippets }) => snippets.map(({ file }) => file)));
  const seen = new Set(
    chunks
      .filter(({ path }) => files.has(path))
      .flatMap(({ path, lines }) => lines.map(({ newLine }) => `${newLine} ${path}`)),
  );
  const ranked = chunks
    .flatMap(({ snippets }) => snippets.map((snippet, rank) => ({ snippet, rank })))
    .sort((a, b) => a.rank - b.rank);
  const chosen: Snippet[] = [];
  let left = bytes;
  for (const { snippet } of ranked) {
    const [place, size] = [`${snippet.line} ${snippet.file}`, Buffer.byteLength(snippet.text) + 1];
    if (seen.has(place) || size > left) continue;
    seen.add(place);
    chosen.push(snippet);
    left -= size;
  }
  return chosen;
}
