import type { CodeIndex } from "@codelens/graph/indexed";
import type { Run } from "./options.js";
import type { Arm } from "./arm.js";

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
