import type { CodeIndex } from "@codelens/graph/indexed";
import type { Run } from "./options.js";
import type { Arm } from "./arm.js";

export const RANKINGS = ["full", "lexical", "fts"] as const;

const PASSAGES_PER_FILE = 5;

/** Search gives passages, so this reads pages until they cover enough files. */
export function searchArm(
  { options, signal }: Run,
  index: CodeIndex,
  ranking: (typeof RANKINGS)[number],
): Arm {
  const limit = options.limit * PASSAGES_PER_FILE;
  return async ({ query }) => {
    const files = new Set<string>();
    let cursor: string | undefined;
    do {
      const page = await index.search(
        { query, limit, cursor, ranking, snippet: "none" },
        { signal },
      );
      for (const { path } of page.results) files.add(path);
      cursor = page.nextCursor;
    } while (cursor && files.size < options.limit);
    return [...files];
  };
}
