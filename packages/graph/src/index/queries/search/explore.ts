import { groupBy, takeInTurn, uniqueBy } from "@codelens/findings/lists";
import { neighboursOf } from "../related.js";
import type { View } from "../view.js";
import { MAX_QUERY } from "./query.js";
import { type PageInput, pageOf } from "./search.js";

export interface ExploreInput extends PageInput {
  relatedDepth?: number;
  maxFiles?: number;
  maxResultsPerFile?: number;
  maxRelated?: number;
}

/** A search grouped by file, with the files around its results. */
export function explore(view: View, input: ExploreInput) {
  const {
    limit = 8,
    snippet = "compact",
    relatedDepth = 1,
    maxFiles = 6,
    maxResultsPerFile = 3,
    maxRelated = 20,
  } = input;
  const { passages, describe, more } = pageOf(view, input, limit);
  const byFile = groupBy(passages, (passage) => passage.path);

  const files = [...byFile].slice(0, maxFiles).map(([path, all]) => ({
    path,
    results: all.slice(0, maxResultsPerFile).map((passage, place) => {
      const { path: _path, ...result } = describe(passage, snippet);
      const around = view
        .definitions(path)
        .filter(
          ({ isLocal, kind, startLine, endLine }) =>
            !isLocal &&
            kind !== "field" &&
            startLine <= passage.endLine &&
            endLine >= passage.startLine,
        );
      const signature = (
        passage.definition ??
        around.find(({ startLine }) => startLine >= passage.startLine) ??
        around.at(-1)
      )?.signature;
      const collapsed = place === maxResultsPerFile - 1 ? all.length - maxResultsPerFile : 0;
      return { ...result, ...(signature && { signature }), ...(collapsed > 0 && { collapsed }) };
    }),
  }));
  const count = files.reduce((sum, { results }) => sum + results.length, 0);

  const walks = files.map(({ path }) => ({
    path,
    ...neighboursOf(view, path, { depth: relatedDepth, limit: maxRelated + files.length }),
  }));
  const shown = new Set(files.map(({ path }) => path));
  const neighbours = takeInTurn(
    walks.map(({ path, neighbours }) => neighbours.map((each) => ({ ...each, sourcePath: path }))),
  );
  const related = uniqueBy(neighbours, ({ path }) => path).filter(({ path }) => !shown.has(path));

  const truncated = {
    files: byFile.size - files.length,
    results: passages.length - count,
    related: Math.max(0, related.length - maxRelated),
    graph: walks.some((each) => each.truncated),
  };
  return {
    query: input.query.slice(0, MAX_QUERY),
    count,
    files,
    related: related.slice(0, maxRelated),
    ...more,
    ...(Object.values(truncated).some(Boolean) && { truncated }),
  };
}
