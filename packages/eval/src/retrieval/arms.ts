import type { CodeIndex } from "@codelens/graph/indexed";
import type { Run } from "./options.js";
import type { Task } from "./task.js";

/** One way to answer a task: distinct files, the best first. */
export type Arm = (task: Task) => Promise<string[]>;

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

/** One file may hold many callers, so far more are asked for than are scored. */
const MAX_HITS = 5000;

/** Asks about the symbol that the query names in the target file, or else about the whole file. */
export function graphArm({ signal }: Run, index: CodeIndex): Arm {
  return async ({ type, query, targetPath: path }) => {
    const ask = (symbol?: string) =>
      index.impact(
        { symbol, path, depth: type === "callers" ? 1 : 2, limit: MAX_HITS },
        { signal },
      );
    const ofSymbol = await ask(query);
    const impact = ofSymbol.target ? ofSymbol : await ask();
    const hits = type === "callers" ? impact.callers : impact.affectedTests;
    return [...new Set(hits.map((hit) => hit.path))].filter((each) => each !== path);
  };
}
