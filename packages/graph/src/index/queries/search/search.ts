import { hash } from "node:crypto";
import { clip } from "@codelens/findings";
import { InputError } from "@codelens/git";
import { isProse } from "@codelens/git/paths";
import { passageHandle } from "../expand.js";
import { neighboursOf } from "../related.js";
import { linesOf } from "../targets.js";
import type { View } from "../view.js";
import { MAX_QUERY, type Query, readQuery } from "./query.js";
import { MAX_MATCHES, type Ranked, type Ranking, rank } from "./rank.js";

export interface PageInput {
  query: string;
  limit?: number;
  cursor?: string;
  contentType?: "code" | "prose";
  snippet?: Snippet;
}

export interface SearchInput extends PageInput {
  related?: boolean;
  ranking?: Ranking;
}

const COMPACT_RESULTS = 3;
const MAX_RELATED = 8;

/** One page of the ranked passages. */
export function pageOf(
  view: View,
  { query: text, cursor, contentType }: PageInput,
  limit: number,
  ranking: Ranking = "full",
) {
  const queryHash = hash("sha1", JSON.stringify([text, contentType, view.row.name])).slice(0, 8);
  const [, cursorHash, offset = "0"] = /^(\w+)\.(\d+)$/.exec(cursor?.trim() ?? "") ?? [];
  if (cursor && cursorHash !== queryHash) {
    throw InputError.usage(
      "The cursor is not from this query on this branch. Repeat the query with its nextCursor, or with none.",
    );
  }
  const query = readQuery(text);
  const accepts = (path: string) => !contentType || isProse(path) === (contentType === "prose");
  const all = rank(view, query, accepts, ranking);
  const end = Number(offset) + limit;
  const texts = new Map<string, string[]>();
  function describe(passage: Ranked, snippet: Snippet) {
    const { path, startLine, endLine, score, why } = passage;
    if (snippet !== "none" && !texts.has(path)) texts.set(path, view.lines(path));
    const preview =
      snippet === "none" ? "" : previewOf(texts.get(path) ?? [], passage, query, snippet);
    return {
      handle: passageHandle(path, startLine, endLine),
      path,
      lines: linesOf(passage),
      score,
      why: why.join(),
      preview,
    };
  }
  return {
    passages: all.slice(Number(offset), end),
    describe,
    more: all.length > end ? { nextCursor: `${queryHash}.${end}` } : {},
    isCut: all.length <= end && all.length >= MAX_MATCHES,
  };
}

/** The passages that best fit some words or a name. */
export function search(view: View, input: SearchInput) {
  const { passages, describe, more, isCut } = pageOf(view, input, input.limit ?? 5, input.ranking);
  const results = passages.map((passage, place) =>
    describe(passage, input.snippet ?? (place < COMPACT_RESULTS ? "compact" : "headline")),
  );
  const around =
    input.related && passages[0]
      ? neighboursOf(view, passages[0].path, { depth: 1, limit: MAX_RELATED })
      : undefined;
  return {
    query: input.query.slice(0, MAX_QUERY),
    count: results.length,
    results,
    ...more,
    ...(isCut && { truncated: true }),
    ...(input.related && { related: around?.neighbours ?? [] }),
    ...(around?.truncated && { relatedTruncated: true }),
  };
}

type Snippet = "none" | "headline" | "compact" | "full";

const MAX_LINE = 160;
const COMPACT_LINES = 7;
const MAX_FULL = 4000;

/** The part of a passage that shows why it fits. */
function previewOf(
  lines: string[],
  { startLine, endLine, definition }: Ranked,
  query: Query,
  snippet: Snippet,
): string {
  const passage = lines.slice(startLine - 1, endLine);
  if (snippet === "full") return clip(passage.join("\n"), MAX_FULL);
  const focus = definition ? definition.startLine - startLine : bestLine(passage, query);
  if (snippet === "headline") return clip(passage[focus]?.trim() ?? "", MAX_LINE);
  const first = Math.max(0, definition ? focus : focus - 2);
  const shown = passage.slice(first, first + COMPACT_LINES);
  const indent = Math.min(
    ...shown.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length),
  );
  return shown
    .map((line) => clip(line.slice(indent), MAX_LINE))
    .join("\n")
    .replace(/^\n+/, "")
    .trimEnd();
}

function bestLine(lines: string[], { stems, stemsOf }: Query): number {
  const fits = lines.map((line) => {
    const terms = new Set(stemsOf(line.slice(0, 2 * MAX_LINE)));
    return stems.filter((term) => terms.has(term)).length + Number(line.trim() !== "") / 2;
  });
  return Math.max(0, fits.indexOf(Math.max(...fits)));
}
